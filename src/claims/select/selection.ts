import { afterSettling, type Exclusion, whyPassedOver } from '../../protocol/backlog/eligibility.js';
import { inScope, type Scope, setbackOf } from '../../protocol/backlog/scope.js';
import { type Limit, unlessLimited } from '../../protocol/fleet/limits.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { describeSettled, type Settled } from '../../protocol/holding/settle.js';
import { isVacant } from '../../protocol/record/record.js';
import { AGENT_LABEL, type Settings } from '../../protocol/settings.js';
import { nameOf } from '../../protocol/target.js';
import { plural } from '../../protocol/text.js';
import {
  type Claim,
  describeUnknown,
  hasLabel,
  type Issue,
  orUnknown,
  type View,
} from '../../protocol/view.js';
import { type Context, selectionTerms } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader, footprintRequest } from '../read/fact-loader.js';
import { isSeen, readTarget } from '../read/observe.js';
import { backOff, fromAnywhere } from '../waiting.js';
import { tryOffer } from '../write/acquire.js';
import { newChain } from '../write/bids.js';
import type { Room } from '../write/room.js';
import { firstLook, settleAll } from '../write/settle.js';
import type { Candidate, Candidates } from './candidates.js';

type Attempt =
  /** There is no `claim` in a dry run. */
  | { kind: 'taken'; claim?: Claim }
  /** There is no `code` for an issue that has left the scope. */
  | { kind: 'passed'; code?: Exclusion['code'] }
  | { kind: 'unknown'; why: string }
  /** It may be eligible, but others go first. */
  | { kind: 'set-back'; view: View; setback: number }
  /** These leave the issue's state open: a race was lost, the state changed meanwhile, or its author was not looked up. */
  | { kind: 'lost' | 'unsure' | 'unchecked' };

interface AttemptOptions {
  caller: Claimant;
  /** The scope for new issues. */
  scope: Scope;
  dryRun?: boolean;
  peek?: boolean;
  settings: Settings;
  facts: FactLoader;
  room: Room;
  /** This is the issue's last look, so nothing is put off. */
  last: boolean;
}

/** Settles a claim that is in the way. It gives undefined if the issue's state is still open after that. */
async function settleInWay(
  context: Context,
  view: View,
  { facts, dryRun }: AttemptOptions,
): Promise<Settled | undefined> {
  const found = await firstLook(context, view, facts, { dryRun });
  if (found) return found;
  const [settled] = await settleAll(context, [view], { rival: true });
  if (settled?.settlement.kind !== 'release' && settled?.settlement.kind !== 'answered') return settled;
  context.log.info(describeSettled(settled).text);
  return isVacant(settled.entry) ? settled : undefined;
}

/** Why the issue is not taken now, or undefined if it is to be taken. */
async function objection(
  context: Context,
  settled: Settled,
  options: AttemptOptions,
  { setback }: Candidate,
): Promise<Attempt | undefined> {
  const { facts, scope, last, room } = options;
  const { issue, settlement, target, entry } = settled;
  if (!issue || !inScope(issue, scope)) return { kind: 'passed' };
  const view = { ...settled, issue };
  const terms = { ...(await selectionTerms(context, scope)), sparing: !last };
  if (settlement.kind === 'unknown') return { kind: 'unknown', why: describeUnknown(view, settlement) };
  const judge = () => orUnknown(whyPassedOver(view, settlement, facts, terms));
  let found = await judge();
  // The claim that has the exclusive label may turn out to be dead.
  if (Array.isArray(found) && found[0]?.code === 'exclusive' && !(await room.limit(view)))
    found = await judge();
  if (!Array.isArray(found)) return { kind: 'unknown', why: describeUnknown(view, found) };

  const code = found[0]?.code;
  const byAuthor = (code === 'outsider' || code === 'edited') && issue.author;
  if (byAuthor && !last && (await context.writers.isDear(byAuthor))) return { kind: 'unchecked' };
  if (code) return { kind: 'passed', code };
  // In a dry run the claim in the way is still there, and its ending would count too.
  const behind = last || setback ? 0 : setbackOf(await afterSettling(view, settlement, facts, terms));
  return behind > 0 ? { kind: 'set-back', setback: behind, view: { target, entry, issue } } : undefined;
}

async function take(
  context: Context,
  seen: Seen,
  { caller, dryRun, peek, scope }: AttemptOptions,
): Promise<Attempt> {
  if (dryRun ?? peek) return { kind: 'taken' };
  if (!isVacant(seen.entry)) return { kind: 'lost' };
  const taking = async (): Promise<Attempt> => {
    const offer = await newChain(context, seen, new FactLoader(context), { caller, state: 'working', scope });
    const claim = (await tryOffer(context, seen, offer))?.claim;
    return claim ? { kind: 'taken', claim } : { kind: 'lost' };
  };
  // After a limit, the fleet has changed since the issue was judged, so it is judged again.
  return (await unlessLimited(taking())) ?? { kind: 'unsure' };
}

/** Tries for one issue: settles what stands in the way, judges it, and claims it if it is eligible. */
async function attempt(context: Context, candidate: Candidate, options: AttemptOptions): Promise<Attempt> {
  const { facts, settings, last } = options;
  // A label that the list did not show, over a record read earlier still, means that a rival has just been here.
  const overtaken = ({ entry, issue }: View) =>
    !last &&
    isVacant(entry) &&
    hasLabel(issue, settings.label) &&
    !hasLabel(candidate.listed, settings.label);
  if (overtaken(candidate.view)) return { kind: 'lost' };
  const settled = await settleInWay(context, candidate.view, options);
  if (!settled) return { kind: 'unsure' };
  const first = await objection(context, settled, options, candidate);
  if (first) return first;
  if (isSeen(settled)) return take(context, settled, options);

  // The list may lag, so nothing is claimed before the issue's own state has been judged.
  const { target, entry } = settled;
  const seen = await readTarget(context, {
    target,
    oid: entry?.oid,
    footprint: footprintRequest(settled, settings.branch),
  });
  if (overtaken(seen)) return { kind: 'lost' };
  const second = await objection(
    context,
    { ...seen, settlement: await facts.assess(seen) },
    options,
    candidate,
  );
  return second ?? take(context, seen, options);
}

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
      `The authors of ${plural(unchecked.length - SECOND_LOOKS, 'issue')} were not looked up, and count as outsiders this time. Give a teammate's issue the label ${AGENT_LABEL} to let it in.`,
    );
    return fromAnywhere(runtime, unchecked).slice(0, SECOND_LOOKS);
  }
}
