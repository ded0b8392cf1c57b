import { openQuestion } from '../../protocol/chain/question.js';
import { failsOnBase, type PullFeedback, type Request, unanswered } from '../../protocol/chain/requests.js';
import { pullAwaiting, takesRework } from '../../protocol/chain/rework.js';
import { tallyOf } from '../../protocol/chain/tally.js';
import { endedRecord } from '../../protocol/record/record.js';
import type { View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import { memo } from '../waiting.js';
import { byCollaborators, isAmong } from './writers.js';

/** Reads the pull requests that issues wait with, and finds their open requests. */
export class Requests {
  private readonly pulls = new Map<number | undefined, PullFeedback>();
  private readonly checksOn = memo((base: string) => this.context.feedback.checksOn(base));

  constructor(private readonly context: Context) {}

  /** Reads them, anew if they have been read before. */
  async read(views: View[]): Promise<this> {
    const numbers = new Set(views.flatMap((view) => pullAwaiting(view) ?? []));
    for (const pull of await this.context.feedback.pulls([...numbers])) this.pulls.set(pull.number, pull);
    return this;
  }

  pullOf(view: View): PullFeedback | undefined {
    return this.pulls.get(pullAwaiting(view));
  }

  async open(view: View): Promise<Request[]> {
    const { context } = this;
    const pull = this.pullOf(view);
    if (!pull || !takesRework(pull, (await context.board.repository()).defaultBranch)) return [];
    const { 'review-bots': bots = [] } = (await context.loadSettings()).settings;
    const found = unanswered(pull, tallyOf(view));
    const said = found.flatMap(({ remark }) => remark ?? []);
    const trusted = new Set((await byCollaborators(context.writers, said, bots)).remarks);
    const base = found.some(({ check }) => check) ? await this.checksOn(pull.base) : [];
    const requests = found
      .filter(({ remark, check }) => (remark ? trusted.has(remark) : !(check && failsOnBase(check, base))))
      .map(({ remark, ...request }) => ({
        ...request,
        // A bot may have a person's account.
        by: remark && !isAmong(bots, remark) ? remark.author?.login : undefined,
      }));
    return [...requests, ...answerIn(view)];
  }
}

/** The answer to a rework's question brings its agent back, whatever has become of the other requests. */
function answerIn(view: View): Request[] {
  const { question, rework } = endedRecord(view.entry)?.ending ?? {};
  const isAnswered = question && rework && !openQuestion(view);
  return isAnswered ? [{ cause: rework.cause, key: `answer ${question.at}`, isAnswer: true }] : [];
}
