import { messageOf } from '../protocol/errors.js';
import { hasLabel, type Facts, type Issue, type View } from '../protocol/facts.js';
import { isVacant } from '../protocol/record.js';
import { inScope, type Scope } from '../protocol/selection.js';
import { needsWrite } from '../protocol/settle.js';
import type { Settings } from '../protocol/settings.js';
import { isIssue, nameOf } from '../protocol/target.js';
import { begin, type Claim, type Claimant } from './acquire.js';
import { openBacklog } from './backlog.js';
import { backOff } from './backoff.js';
import { Candidates, type Candidate } from './candidates.js';
import { validSettings, type Context } from './context.js';
import { inherit, mayInherit, waitingFor } from './inherit.js';
import { lookAt } from './observe.js';
import { obstaclesTo } from './obstacles.js';
import type { Head, Seen } from './ports.js';
import { trySettling } from './settle.js';
import { Survey } from './survey.js';
import { describeUnknown, summariseUnknowns } from './unknowns.js';
import { describeSwept, sweepHeads } from './sweep.js';

/** Passes over issues whose state was in doubt: about half a minute in all. */
const ROUNDS = 9;
/** How many issues that only the list ruled out get a second look before `next` reports no work. */
const SECOND_LOOKS = 100;
const CLOSED_PER_CALL = 3;

export interface NextOptions {
  caller: Claimant;
  scope: Scope;
  count: number;
  dryRun?: boolean;
}

export interface Selected {
  numbers: number[];
  /** Empty in a dry run. */
  claims: Claim[];
}

/** `lost` and `unsure` leave the issue's state open, so it is looked at again before `next` gives up. */
type Attempt = 'taken' | 'passed' | 'lost' | 'unsure';

class Selection implements Selected {
  readonly numbers: number[] = [];
  readonly claims: Claim[] = [];
  readonly unknowns: string[] = [];
  readonly survey: Survey;
  private caller: Claimant;

  constructor(
    private readonly context: Context,
    private readonly options: NextOptions,
    private readonly settings: Settings,
  ) {
    this.caller = options.caller;
    this.survey = new Survey(context);
  }

  get full(): boolean {
    return this.numbers.length >= this.options.count;
  }

  async inherit(heads: Head[]): Promise<void> {
    const { context, caller } = this;
    const { count, scope, dryRun } = this.options;
    const claims = dryRun
      ? await waitingFor(context, caller, heads)
      : await inherit(context, caller, { heads, count, scope });
    this.numbers.push(
      ...claims
        .map(({ target }) => target)
        .filter(isIssue)
        .slice(0, count),
    );
    if (dryRun) return;
    this.claims.push(...claims);
    this.caller = { ...caller, session: claims[0]?.record.session ?? caller.session };
  }

  /** Works through a queue. Gives the issues left in doubt, and whether a race was lost over any of them. */
  async pass(
    candidates: Candidates,
    { last }: { last: boolean },
  ): Promise<{ doubtful: Issue[]; raced: boolean }> {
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
      const byListAlone = attempt === 'passed' && view.issue === listed && secondLooks-- > 0;
      if (attempt === 'lost' || attempt === 'unsure' || byListAlone) doubtful.push(listed);
    }
    return { doubtful, raced };
  }

  private async attempt({ listed, view, deferJobs }: Candidate, thorough: boolean): Promise<Attempt> {
    const { context, survey, settings } = this;
    const labelled = ({ issue }: View) => hasLabel(issue, settings.label);
    // A label that the list did not show, over a record read earlier still: a rival has just been here.
    const overtaken = (now: View) =>
      !thorough && isVacant(now.entry) && labelled(now) && !hasLabel(listed, settings.label);
    if (overtaken(view)) return 'lost';

    const facts: Facts = deferJobs ? { jobs: { ended: false } } : {};
    let settlement = await (this.options.dryRun ? survey.assess(view, facts) : survey.triage(view, facts));
    let current: View | Seen = view;
    if (settlement.kind !== 'unknown' && needsWrite(settlement) && !this.options.dryRun) {
      ({ settlement, ...current } = await trySettling(context, view, { rival: true }));
      if (settlement.kind === 'release') {
        context.report.info(describeSwept({ ...current, settlement }).text);
        if (!isVacant(current.entry)) return 'unsure';
      }
    }

    // Once on what is at hand, and again on the issue's own state if that has yet to be read.
    for (;;) {
      const { issue } = current;
      if (!issue || !inScope(issue, this.options.scope)) return 'passed';
      const verdict =
        settlement.kind === 'unknown'
          ? settlement
          : await obstaclesTo(context, survey, { view: { ...current, issue }, settlement });
      if (verdict.kind === 'unknown') {
        this.unknowns.push(describeUnknown(current, verdict));
        return 'passed';
      }
      if (verdict.obstacles.length > 0) return deferJobs ? 'unsure' : 'passed';
      if ('detail' in current) return this.take(current, issue.number);
      current = await lookAt(context, current.target, current.entry?.oid);
      if (overtaken(current)) return 'lost';
      settlement = await survey.assess(current);
    }
  }

  private async take(seen: Seen, number: number): Promise<Attempt> {
    if (!this.options.dryRun) {
      const claim = isVacant(seen.entry)
        ? await begin(this.context, seen, this.caller, 'working')
        : undefined;
      if (!claim) return 'lost';
      this.claims.push(claim);
    }
    this.numbers.push(number);
    return 'taken';
  }
}

async function select(context: Context, selection: Selection, first: Candidates): Promise<void> {
  const settings = await validSettings(context);
  let { doubtful, raced } = await selection.pass(first, { last: false });
  for (let round = 0; doubtful.length > 0 && !selection.full; round++) {
    if (round === ROUNDS) {
      const names = doubtful.map(({ number }) => nameOf(number)).join(', ');
      throw new Error(`GitHub's reads and writes kept disagreeing about ${names}. Try again.`);
    }
    if (round > 0) await backOff(context.runtime, round - 1);
    const heads = raced || round > 0 ? await context.ledger.list() : first.read;
    const batches = [doubtful].values();
    const again = new Candidates(context, {
      batches,
      heads,
      settings,
      survey: selection.survey,
      distrustList: true,
    });
    ({ doubtful, raced } = await selection.pass(again, { last: true }));
  }
}

/** Takes chains that wait for the caller's run, then the oldest eligible issues of the highest priority. */
export async function next(context: Context, options: NextOptions): Promise<Selected> {
  const { report } = context;
  const [heads, { batches, closed }] = await Promise.all([
    context.ledger.list(),
    openBacklog(context, options.scope),
  ]);
  const { settings } = await context.loadSettings();
  const selection = new Selection(context, options, settings);
  const candidates = new Candidates(context, { batches, heads, settings, survey: selection.survey });
  const everywhere = mayInherit(options.caller);
  await candidates.load(everywhere ? heads.map(({ oid }) => oid) : []);
  await selection.inherit(everywhere ? heads : candidates.read);

  try {
    if (!selection.full) await select(context, selection, candidates);
  } catch (error) {
    // Claims already made must reach the caller, or nobody would work on them.
    if (selection.numbers.length === 0) throw error;
    report.warn(`Stopped after ${selection.numbers.length} of ${options.count}. ${messageOf(error)}`);
  }

  const ended = heads.filter(({ target }) => isIssue(target) && closed.includes(target));
  if (ended.length > 0 && !options.dryRun) await tidy(context, ended);

  const failure = summariseUnknowns([...new Set(selection.unknowns)]);
  if (failure && selection.numbers.length === 0) throw new Error(failure);
  if (failure) report.warn(failure);
  return { numbers: selection.numbers, claims: selection.claims };
}

/** Settles a few claims of closed issues, so that their labels clear with no App and no sweep. */
async function tidy(context: Context, heads: Head[]): Promise<void> {
  const from = Math.floor(context.runtime.random() * heads.length);
  const few = [...heads.slice(from), ...heads.slice(0, from)].slice(0, CLOSED_PER_CALL);
  try {
    for (const swept of await sweepHeads(context, few)) {
      const { text, attention } = describeSwept(swept);
      context.report[attention ? 'warn' : 'info'](text);
    }
  } catch (error) {
    context.report.warn(`Claims of closed issues were not settled. ${messageOf(error)}`);
  }
}
