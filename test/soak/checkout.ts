import type { RefUpdate } from '../../src/protocol/record/storage.js';
import { UnclearError } from '../../src/protocol/errors.js';
import type { Operation, Stage } from './stage.js';

/**
 * A checkout with one new commit, for the real fenced push. It stands in for git alone, which cannot run in
 * virtual time: its requests cross the same faulty wire, and the server takes all of a push's refs or none.
 */
export function checkoutFor(stage: Stage, operation: Operation) {
  const { repo, sim } = stage;
  const { git } = repo;
  const actor = sim.identities.actor();
  const ask = (service: string, handle: () => unknown) =>
    stage.send(operation, { method: 'POST', path: `/repos/-/-/${service}` }, handle).then(
      ({ status, data }) => (status === 200 ? data : undefined),
      () => undefined,
    );
  const commitOn = (parent: string, message: string, date?: number) =>
    git.addCommit({ tree: git.commits.get(parent).tree, parents: [parent], message, author: { date } }, actor)
      .sha;

  const workspace = {
    gather: async () => ({ tips: [], withheld: [], withheldBefore: [], unresolved: [] }),
    async outgoing({ branch, base }) {
      const heads = await ask('git-upload-pack', () =>
        [branch, base].map((name) => git.ref(`refs/heads/${name}`)),
      );
      if (!heads) throw new UnclearError('Could not fetch.');
      const [before, start] = heads;
      return {
        branch,
        before,
        after: commitOn(before ?? start, `Work ${sim.nextId()}`),
        hasCommits: true,
        twins: [],
        withheld: [],
        unresolved: [],
      };
    },
    uploadLargeFiles: async () => undefined,
    pushed: async () => undefined,
  };
  const pusher = {
    commitOn: async (parent, { message, at }) => commitOn(parent, message, at - (at % 1000)),
    async push(updates: RefUpdate[]) {
      const answer = await ask('git-receive-pack', () => {
        const unmoved = updates.filter(
          ({ ref, before, unconditional }) => unconditional || git.ref(`refs/${ref}`) === before,
        );
        if (unmoved.length < updates.length)
          return { kind: 'stale', unmoved: unmoved.map(({ ref }) => ref), words: 'stale info' };
        for (const { ref, after } of updates) git.setRef(`refs/${ref}`, after, actor);
        return { kind: 'pushed' };
      });
      return answer ?? { kind: 'unclear', words: 'the connection broke' };
    },
  };
  return { open: async () => ({ ...workspace, pusher }) };
}
