import { isIssue, nameOf } from '../../protocol/target.js';
import { inertLines, markdown, verbatim } from '../../protocol/text.js';
import type { Worked } from '../../runner/work/chain.js';
import type { Result } from '../command.js';
import { targetJson } from '../render/claim.js';

function lineOf({ target, finished, delivery }: Worked): string {
  const { pull, branch } = delivery ?? {};
  const work = pull
    ? `, ${delivery?.isDraft ? 'draft ' : ''}pull request #${pull.number}`
    : branch
      ? `, pushed to ${branch}`
      : '';
  return `${nameOf(target)} ${finished?.decision ?? 'unrecorded'}${work}`;
}

/** The result of a `work` that has ended these chains. */
export function worked(chains: Worked[]): Result {
  const last = chains.at(-1);
  const released = chains.filter(({ finished }) => finished?.decision === 'release');
  return {
    lines: chains.map(lineOf),
    json: {
      chains: chains.map(({ target, session, finished, delivery, code, words, logPath }) => ({
        ...targetJson(target),
        session,
        decision: finished?.decision ?? null,
        why: finished?.why,
        branch: delivery?.branch,
        pullRequest: delivery?.pull?.number,
        draft: delivery?.isDraft,
        lastWords: words ? inertLines(words) : undefined,
        problem: delivery?.problem,
        agentExitCode: code,
        log: logPath,
      })),
    },
    handedOver: last?.finished?.handedOver,
    outputs: last && {
      claimed: 'true',
      issue: isIssue(last.target) ? String(last.target) : '',
      issues: JSON.stringify(chains.map(({ target }) => target).filter(isIssue)),
      session: last.session,
      branch: last.delivery?.branch ?? '',
      'pull-request': String(last.delivery?.pull?.number ?? ''),
      decision: last.finished?.decision ?? '',
      released: JSON.stringify(released.map(({ target }) => target)),
    },
    summary: chains
      .flatMap((chain) => [
        `- ${markdown(lineOf(chain))}${chain.finished ? ` (${markdown(chain.finished.why)})` : ''}`,
        ...(chain.words ? [`\nThe agent's last words:\n\n${verbatim(chain.words)}\n`] : []),
      ])
      .join('\n'),
  };
}
