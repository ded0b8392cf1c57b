import type { Exclusion } from '../../protocol/backlog/eligibility.js';
import type { Limit } from '../../protocol/fleet/limits.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { isVacant } from '../../protocol/record/record.js';
import { nameOf } from '../../protocol/target.js';
import { plural } from '../../protocol/text.js';
import { type Claim, hasLabel, type Issue, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import { backOff, fromAnywhere } from '../waiting.js';
import { attempt, type AttemptOptions } from './attempt.js';
import type { Candidates } from './candidates.js';

/** Passes over the issues whose state was in doubt. With the pauses between them, they outlast any lag. */
const ROUNDS = 9;
/** Before `next` reports no work, it looks again at this many issues that only the list ruled out, and as many by unchecked authors. */
const SECOND_LOOKS = 100;

export interface SelectionOptions extends Omit<AttemptOptions, 'last'> {
  count: number;
}

/** One call of `next` on its way through the candidates. What it has claimed stays here if a later step throws. */
export class Selection {
  readonly numbers: number[] = [];
  readonly claims: Claim[] = [];
  /** Why each issue was passed over. */
  readonly passed = new Map<number, Exclusion['code']>();
  /** A description of each issue that a failed read left undecided. */
  readonly unknowns = new Set<string>();
  /** The issues that it found claimed or labelled, as it last saw them. */
  readonly taken = new Map<number, View>();
  /** The limit that ended the selection. */
  limit: Limit | undefined;

  constructor(
    private readonly context: Context,
    private readonly options: SelectionOptions,
  ) {}

  get full(): boolean {
    return this.numbers.length >= this.options.count;
  }

  /** The caller, with the session of the chain that it has resumed, if it has. */
  get caller(): Claimant {
    const { caller } = this.options;
    return { ...caller, session: this.claims[0]?.record.session ?? caller.session };
  }

  add(number: number, claim?: Claim): void {
    this.numbers.push(number);
    if (claim) this.claims.push(claim);
  }

  /** Works through the candidates, and then again through those left in doubt, until it is full or none is left. */
  async fill(first: Candidates): Promise<void> {
    const { context } = this;
    let { doubtful, raced } = await this.pass(first, { last: false });
    for (let round = 0; doubtful.length > 0 && !this.full && !this.limit; round++) {
      if (round === ROUNDS) {
        const names = doubtful.map(({ number }) => nameOf(number)).join(', ');
        throw new Error(`GitHub's reads and writes kept disagreeing about ${names}. Try again.`);
      }
      if (round > 0) await backOff(context.runtime, round - 1);
      const heads = raced || round > 0 ? (await context.ledger.list()).heads : first.read;
      ({ doubtful, raced } = await this.pass(first.again(doubtful, heads), { last: true }));
    }
  }

  /** Gives the issues left in doubt, and whether a race was lost over any of them. */
  private async pass(candidates: Candidates, { last }: { last: boolean }) {
    const doubtful: Issue[] = [];
    const unchecked: Issue[] = [];
    let secondLooks = last ? 0 : SECOND_LOOKS;
    while (!this.full) {
      this.limit = await this.options.room.limit();
      if (this.limit) break;
      const candidate = await candidates.take();
      if (!candidate) break;
      const { listed, view } = candidate;
      const { number } = listed;
      if (this.numbers.includes(number)) continue;
      const result = await attempt(this.context, candidate, { ...this.options, caller: this.caller, last });
      const claimed = !isVacant(view.entry) || hasLabel(view.issue, this.options.settings.label);
      if (result.kind === 'lost' || (result.kind !== 'taken' && claimed)) this.taken.set(number, view);
      this.passed.delete(number);
      switch (result.kind) {
        case 'taken':
          this.add(number, result.claim);
          break;
        case 'set-back':
          candidates.setBack({ listed, view: result.view, setback: result.setback });
          break;
        case 'unknown':
          this.unknowns.add(result.why);
          break;
        case 'unchecked':
          this.passed.set(number, 'outsider');
          unchecked.push(listed);
          break;
        case 'passed':
          if (result.code) this.passed.set(number, result.code);
          if (view.issue === listed && secondLooks-- > 0) doubtful.push(listed);
          break;
        default:
          if (result.kind === 'lost') candidates.losses++;
          doubtful.push(listed);
      }
    }
    return {
      doubtful: this.full ? [] : [...doubtful, ...this.shareOf(unchecked)],
      raced: candidates.losses > 0,
    };
  }

  /** Each lookup is a request, so of very many authors, each call checks a different share. */
  private shareOf(unchecked: Issue[]): Issue[] {
    const { log, runtime } = this.context;
    if (unchecked.length <= SECOND_LOOKS) return unchecked;
    log.warn(
      `The authors of ${plural(unchecked.length - SECOND_LOOKS, 'issue')} were not looked up, and count as outsiders this time. Label a teammate's issue to let it in.`,
    );
    return fromAnywhere(runtime, unchecked).slice(0, SECOND_LOOKS);
  }
}
