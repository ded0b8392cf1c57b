import { type Withheld } from '../../protocol/chain/delivery.js';
import { withoutSecrets, someOf } from '../../protocol/text.js';
import { linesOf, shown } from './command.js';
import { type Finding, Findings, isReason } from './findings.js';
import type { FileChange, FileEntry } from './history.js';
import type { Tools } from './tools.js';

/** What may leave in place of some commits. */
export interface Passed {
  commit: string;
  /** The files that the agent had committed, and that it lacks. */
  withheld: Withheld[];
  /** The files of a merge that was committed with its markers. It lacks that merge. */
  unresolved: string[];
}

/** Everything that leaves passes here: each commit that the remote lacks, with its message and every version of its files. */
export class Gate {
  readonly findings: Findings;

  constructor(private readonly tools: Tools) {
    this.findings = new Findings(tools);
  }

  /** Gives `head` itself if nothing is wrong. Otherwise it makes another commit, and no ref or file changes. */
  async pass(head: string, published: (string | undefined)[]): Promise<Passed> {
    const { history, drafts } = this.tools;
    const commits = await history.beyond(head, published);
    const changes = await history.changesBy(commits);
    const found = await this.findings.in(changes);
    const texts = await history.describe(commits, '%an %ae %cn %ce %B');
    if (found.size === 0 && !(await this.findings.isSecretIn(texts.join('\n'))))
      return { commit: head, withheld: [], unresolved: [] };

    const files = await history.filesOf(head);
    const marked: FileChange[] = [];
    for (const [change, finding] of found)
      if (
        finding === 'markers' &&
        (await this.findings.hasMarkers({ ...change, after: files.get(change.path) }))
      )
        marked.push(change);
    const broken = marked[0]?.commit;
    if (broken !== undefined) {
      const [parent = '', other] = (await history.describe([broken], '%P')).join('').split(' ');
      const later = await history.beyond(head, [broken, ...published]);
      const { commit } = await drafts.replay(parent, other ? [broken, ...later] : later);
      return { ...(await this.pass(commit, published)), unresolved: marked.map(({ path }) => shown(path)) };
    }

    const { entries, withheld } = await this.corrections(head, changes, found);
    const message = withoutSecrets(
      (await history.describe(commits, '%B')).map((one) => one.trim()).join('\n\n'),
    );
    const tree = await drafts.edit(head, entries);
    const commit = await history.commit({ tree, parents: await this.parentsOf(commits), message });
    return { commit, withheld, unresolved: [] };
  }

  /** For each file that was found wrong, its last version that was not. */
  private async corrections(head: string, changes: FileChange[], found: Map<FileChange, Finding>) {
    const { history, drafts, bystanders } = this.tools;
    const good = new Map<string, FileEntry | undefined>();
    const last = new Map<string, Finding | undefined>();
    const withheld = new Map<string, Withheld['why']>();
    for (const change of changes) {
      const { path, before, after } = change;
      const finding = found.get(change);
      if (!finding || !good.has(path)) good.set(path, finding ? before : after);
      last.set(path, finding);
      if (finding && isReason(finding)) withheld.set(path, finding);
    }
    const those = (finding: Finding) => [...last].flatMap(([path, one]) => (one === finding ? [path] : []));
    if (bystanders.edits && those('edited').length > 0) {
      const { tree, clashes } = await drafts.without(head, bystanders.edits);
      for (const path of those('edited'))
        if (clashes.includes(path)) withheld.set(path, 'mixed');
        else good.set(path, (await history.filesOf(tree)).get(path));
    }
    if (those('users').length > 0)
      history.log.warn(
        `These were there before the claim, and are left out: ${someOf(those('users').map(shown))}.`,
      );
    return {
      entries: [...good].filter(([path]) => last.get(path)),
      withheld: [...withheld].map(([path, why]) => ({ path: shown(path), why })),
    };
  }

  /** The published commits on which some commits stand, so that one in their place keeps what they have merged. */
  private async parentsOf(commits: string[]): Promise<string[]> {
    const { history, git } = this.tools;
    const own = new Set(commits);
    const outside = (await history.describe(commits, '%P'))
      .flatMap((line) => line.split(' '))
      .filter((one) => one && !own.has(one));
    const needed =
      outside.length > 1
        ? linesOf(await git.run(['merge-base', '--independent', ...new Set(outside)]))
        : outside;
    return [...new Set(outside)].filter((one) => needed.includes(one));
  }
}
