/** What each issue in review really waits for. */
import { type Context, selectionTerms } from '../claims/context.js';
import { Requests } from '../claims/read/requests.js';
import { barsToRework } from '../claims/select/reworks.js';
import { failingChecks, type PullFeedback, type Request } from '../protocol/chain/requests.js';
import { reworkNeed } from '../protocol/chain/rework.js';
import { tallyOf } from '../protocol/chain/tally.js';
import { messageOf } from '../protocol/errors.js';
import type { Keep, Settled } from '../protocol/holding/settle.js';
import { REWORK_WORDS } from '../protocol/record/reason.js';
import { isKnown } from '../protocol/view.js';

/** All that is wrong with a pull request, whether or not an agent will be sent for it. */
function troublesOf(pull: PullFeedback, open: Request[]): string {
  const causes = [
    open.some(({ cause, isAnswer }) => cause === 'review' && !isAnswer) && 'review',
    pull.conflicts && 'conflict',
    failingChecks(pull).length > 0 && 'checks',
  ];
  return causes.flatMap((cause) => (cause ? (REWORK_WORDS[cause] ?? []) : [])).join(' and ');
}

function verdictOn({ reviews, checks }: PullFeedback): string {
  const last = reviews.findLast(({ state, author }) => state !== 'commented' && author?.insider);
  const waits = last?.state === 'approved' ? 'is approved, and waits to be merged' : 'waits for a review';
  return isKnown(checks) ? waits : `${waits}, though its checks could not be read`;
}

async function waitOf(context: Context, requests: Requests, view: Settled): Promise<Partial<Keep>> {
  const [pull, { issue }] = [requests.pullOf(view), view];
  if (!pull?.open || !issue) return {};
  const terms = await selectionTerms(context);
  const allowed = terms.settings['max-reworks'];
  const open = await requests.open(view);
  const name = `pull request #${pull.number}`;
  const troubles = troublesOf(pull, open);
  const need = allowed === 0 ? 'off' : reworkNeed(open, tallyOf(view), allowed);
  const [bar] = barsToRework({ ...view, issue }, terms);
  if (need === 'due' && !bar)
    return {
      turn: 'agent',
      why: `${name} ${troubles || 'has the answer to its question'}`,
      until: 'an agent is sent back',
    };
  if (!troubles) return { turn: 'person', why: `${name} ${verdictOn(pull)}` };
  const since = {
    off: 'max-reworks is 0',
    park: 'max-reworks is used up',
    due: bar?.why,
    none: 'one has answered already, or the base fails too',
  }[need];
  return { turn: 'person', why: `${name} ${troubles}, and no agent is sent, since ${since ?? ''}` };
}

/** The same targets, with each open review's settlement saying whose turn it is, and why. */
export async function withTurns(context: Context, settled: Settled[]): Promise<Settled[]> {
  const isOpen = ({ entry, settlement }: Settled) =>
    entry?.record.state === 'review' && settlement.kind === 'keep';
  const told: Settled[] = [];
  try {
    const requests = await new Requests(context).read(settled.filter(isOpen));
    for (const view of settled) {
      const { settlement } = view;
      const wait = isOpen(view) && settlement.kind === 'keep' && (await waitOf(context, requests, view));
      told.push(wait ? { ...view, settlement: { ...settlement, ...wait } } : view);
    }
    return told;
  } catch (error) {
    context.log.warn(`What the pull requests wait for is not known. ${messageOf(error)}`);
    return settled;
  }
}
