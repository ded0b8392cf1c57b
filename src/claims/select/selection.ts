import type { Claimant } from '../../protocol/authority.js';
import { hasLabel, type FactName, type Issue, type View } from '../../protocol/facts.js';
import { isVacant } from '../../protocol/record.js';
import { inScope, type Scope } from '../../protocol/selection.js';
import { needsWrite } from '../../protocol/settle.js';
import type { Settings } from '../../protocol/settings.js';
import { nameOf } from '../../protocol/target.js';
import { describeUnknown } from '../../protocol/unknown.js';
import type { Context } from '../context.js';
import { describeSettled } from '../describe-settled.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { readTarget } from '../read/observe.js';
import { backOff } from '../waiting.js';
import { acquire, type Claim } from '../write/acquire.js';
import { newChain } from '../write/bids.js';
import { settleAll, sparedAtFirst, type Settled } from '../write/settle.js';
import { Candidates, type Candidate } from './candidates.js';
import { eligibilityOf } from './eligibility.js';

/** Passes over the issues whose state was in doubt. With the pauses between them, they outlast any lag. */
const ROUNDS = 9;
/** How many issues that only the list ruled out get a second look before `next` reports no work. */
const SECOND_LOOKS = 100;

export interface SelectionOptions {
  caller: Claimant;
  scope: Scope;
  count: number;
  dryRun?: boolean;
  settings: Settings;
  facts: FactLoader;
}

/** `lost` and `unsure` leave the issue's state open, so it is looked at again before `next` gives up. */
type Attempt = 'taken' | 'passed' | 'lost' | 'unsure';

/** One call of `next` on its way through the candidates. What it has claimed stays here if a later step throws. */
export class Selection {
  readonly numbers: number[] = [];
  readonly claims: Claim[] = [];
  /** A description of each issue that a failed read left undecided. */
  readonly unknowns = new Set<string>();
  /** The issues that it found claimed or labelled, as it last saw them. */
  readonly taken = new Map<number, View>();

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
    const { settings, facts } = this.options;
    let { doubtful, raced } = await this.pass(first, { last: false });
    for (let round = 0; doubtful.length > 0 && !this.full; round++) {
      if (round === ROUNDS) {
        const names = doubtful.map(({ number }) => nameOf(number)).join(', ');
        throw new Error(`GitHub's reads and writes kept disagreeing about ${names}. Try again.`);
      }
      if (round > 0) await backOff(context.runtime, round - 1);
      const heads = raced || round > 0 ? await context.ledger.list() : first.read;
      const source = { batches: [doubtful].values(), heads, settings, facts, distrustList: true };
      ({ doubtful, raced } = await this.pass(new Candidates(context, source), { last: true }));
    }
  }

  /** Gives the issues left in doubt, and whether a race was lost over any of them. */
  private async pass(candidates: Candidates, { last }: { last: boolean }) {
    const doubtful: Issue[] = [];
    let secondLooks = last ? 0 : SECOND_LOOKS;
    let raced = false;
    while (!this.full) {
      const candidate = await candidates.take();
      if (!candidate) break;
      const { listed, view } = candidate;
      if (this.numbers.includes(listed.number)) continue;
      const attempt = await this.attempt(candidate, last);
      if (attempt === 'lost') raced = candidates.contended = true;
      const claimed = !isVacant(view.entry) || hasLabel(view.issue, this.options.settings.label);
      if (attempt === 'lost' || (attempt !== 'taken' && claimed)) this.taken.set(listed.number, view);
      const byListAlone = attempt === 'passed' && view.issue === listed && secondLooks-- > 0;
      if (attempt === 'lost' || attempt === 'unsure' || byListAlone) doubtful.push(listed);
    }
    return { doubtful, raced };
  }

  private async attempt({ listed, view, deferJobs }: Candidate, last: boolean): Promise<Attempt> {
    const { context } = this;
    const { facts, settings, scope } = this.options;
    // A label that the list did not show, over a record read earlier still, means that a rival has just been here.
    const overtaken = ({ entry, issue }: View) =>
      !last && isVacant(entry) && hasLabel(issue, settings.label) && !hasLabel(listed, settings.label);
    if (overtaken(view)) return 'lost';
    let current = await this.settle(view, deferJobs ? ['jobs'] : []);
    if (!current) return 'unsure';

    // It is judged once on what is at hand, and again on the issue's own state if that has yet to be read.
    for (;;) {
      const { issue, settlement }: Settled = current;
      if (!issue || !inScope(issue, scope)) return 'passed';
      const verdict = await eligibilityOf(context, facts, { ...current, issue }, settlement);
      if (verdict.kind === 'unknown') this.unknowns.add(describeUnknown(current, verdict));
      if (verdict.kind === 'unknown' || verdict.exclusions.length > 0) return 'passed';
      if ('detail' in current) return this.take(current, issue.number);
      const seen = await readTarget(context, current.target, current.entry?.oid);
      if (overtaken(seen)) return 'lost';
      current = { ...seen, settlement: await facts.assess(seen) };
    }
  }

  /** Settles a claim that is in the way. It gives undefined if the issue's state is still open after that. */
  private async settle(view: View, deferred: FactName[]): Promise<Settled | (Settled & Seen) | undefined> {
    const { facts, dryRun } = this.options;
    const settlement = await facts.assessWithout([...deferred, ...(dryRun ? [] : sparedAtFirst(view))], view);
    if (settlement.kind !== 'need' && (dryRun || !needsWrite(settlement))) return { ...view, settlement };
    if (settlement.kind === 'need' && deferred.includes(settlement.fact)) return undefined;
    const [settled] = await settleAll(this.context, [view], { rival: true });
    if (settled?.settlement.kind !== 'release') return settled;
    this.context.log.info(describeSettled(settled).text);
    return isVacant(settled.entry) ? settled : undefined;
  }

  private async take(seen: Seen, number: number): Promise<Attempt> {
    const { context, caller } = this;
    if (this.options.dryRun) {
      this.add(number);
      return 'taken';
    }
    if (!isVacant(seen.entry)) return 'lost';
    const bid = () => newChain(context, seen, { caller, state: 'working', selected: true });
    const { claim } = await acquire(context, number, bid, { seen, once: true });
    if (claim) this.add(number, claim);
    return claim ? 'taken' : 'lost';
  }
}
