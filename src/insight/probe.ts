import { type Context, selectionTerms, validSettings } from '../claims/context.js';
import type { Seen } from '../claims/ports.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { observe } from '../claims/read/observe.js';
import { pastWork, whyPassedOver } from '../protocol/backlog/eligibility.js';
import { openPulls } from '../protocol/chain/footprint.js';
import { messageOf } from '../protocol/errors.js';
import { describeHolder, requirePresent } from '../protocol/holding/authority.js';
import { type Settlement, whyOf } from '../protocol/holding/settle.js';
import { isHeld } from '../protocol/record/record.js';
import type { Target } from '../protocol/target.js';
import { hasLabel } from '../protocol/view.js';

export type Verdict =
  | 'PROBE-INCOMPLETE'
  | 'DONE-UNHARVESTED'
  | 'STALE-CLAIM'
  | 'CLAIMED'
  | 'ALREADY-DONE'
  | 'IN-FLIGHT'
  | 'FRESH';

export interface Findings {
  /** Absent if a read failed. */
  settlement?: Settlement;
  incomplete: boolean;
  unharvested: boolean;
  done: boolean;
  inFlight: boolean;
}

export function verdictOf({ settlement, incomplete, unharvested, done, inFlight }: Findings): Verdict {
  if (incomplete || !settlement) return 'PROBE-INCOMPLETE';
  if (unharvested) return 'DONE-UNHARVESTED';
  const { kind } = settlement;
  if (kind === 'release' || kind === 'leftover' || (kind === 'keep' && settlement.stale))
    return 'STALE-CLAIM';
  if (kind !== 'idle' && kind !== 'answered') return 'CLAIMED';
  if (done) return 'ALREADY-DONE';
  return inFlight ? 'IN-FLIGHT' : 'FRESH';
}

export interface Signal {
  name: 'claim' | 'label' | 'branches' | 'pull-requests' | 'done' | 'eligibility';
  value: string;
  detail?: string;
}

const SIGNALS = ['claim', 'label', 'branches', 'pull-requests', 'done', 'eligibility'] as const;

/** Gathers signals and findings. A step that fails leaves its signals unknown, and the others go on. */
class Probe {
  readonly signals = new Map<Signal['name'], Signal>();
  readonly findings: Findings = { incomplete: false, unharvested: false, done: false, inFlight: false };
  private readonly facts: FactLoader;

  constructor(private readonly context: Context) {
    this.facts = new FactLoader(context, { keysByName: true });
  }

  async step<T>(names: readonly Signal['name'][], read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      this.findings.incomplete = true;
      const [first, ...others] = names.filter((name) => !this.signals.has(name));
      if (first) this.set(first, 'unknown', messageOf(error));
      for (const name of others) this.set(name, 'unknown');
      return undefined;
    }
  }

  async claim(seen: Seen): Promise<Settlement> {
    const { entry, issue } = seen;
    const label = isHeld(entry) ? entry.record.policy.label : (await validSettings(this.context)).label;
    this.set('label', issue ? (hasLabel(issue, label) ? 'present' : 'absent') : 'n/a', issue && label);
    const settlement = await this.facts.assess(seen);
    if (settlement.kind === 'unknown') throw new Error(settlement.why);
    const holder = isHeld(entry) ? `${describeHolder(entry.record)}: ` : '';
    this.set(
      'claim',
      entry?.record.state ?? 'none',
      settlement.kind === 'idle' ? undefined : holder + whyOf(settlement),
    );
    return (this.findings.settlement = settlement);
  }

  async work(seen: Seen): Promise<void> {
    await validSettings(this.context);
    const { branches, pulls } = await this.facts.footprint(seen);
    this.set('branches', branches.length > 0 ? 'found' : 'none', branches.map(({ name }) => name).join(', '));
    const open = openPulls(pulls).map(({ number }) => `#${number}`);
    this.set('pull-requests', open.length > 0 ? 'open' : 'none', open.join(', '));

    const past = await pastWork(seen, this.facts);
    const { settlement } = this.findings;
    const closed = seen.issue?.open === false;
    const left =
      settlement?.kind === 'release' ? settlement.unharvested : closed ? undefined : past.unharvested;
    const done = closed || past.merged !== undefined;
    Object.assign(this.findings, {
      done,
      unharvested: left !== undefined,
      inFlight: branches.length + open.length > 0,
    });
    if (left !== undefined)
      this.set('done', 'unharvested', `a successful chain left ${left} and no pull request`);
    else this.set('done', done ? 'yes' : 'no', done ? (closed ? 'closed' : 'merged') : undefined);
  }

  async eligibility(seen: Seen, settlement: Settlement | undefined): Promise<void> {
    const { issue } = seen;
    if (!issue) {
      this.set('eligibility', 'n/a', 'next selects only issues');
      return;
    }
    if (!settlement) throw new Error('It depends on the claim.');
    const terms = await selectionTerms(this.context);
    const reasons = (await whyPassedOver({ ...seen, issue }, settlement, this.facts, terms)).map(
      ({ why }) => why,
    );
    this.set('eligibility', reasons.length > 0 ? 'ineligible' : 'eligible', reasons.join('; '));
  }

  private set(name: Signal['name'], value: string, detail?: string): void {
    this.signals.set(name, detail ? { name, value, detail } : { name, value });
  }
}

/** Reads all that says whether work on a target is under way or done. It writes nothing. */
export async function probe(
  context: Context,
  { target }: { target: Target },
): Promise<{ signals: Signal[]; verdict: Verdict }> {
  const state = new Probe(context);
  const seen = await state.step(SIGNALS, async () => {
    const found = await observe(context, target);
    if (!isHeld(found.entry)) requirePresent(found, context.repo);
    return found;
  });
  if (seen) {
    const settlement = await state.step(['claim', 'label'], () => state.claim(seen));
    await state.step(['branches', 'pull-requests', 'done'], () => state.work(seen));
    await state.step(['eligibility'], () => state.eligibility(seen, settlement));
  }
  return {
    signals: SIGNALS.flatMap((name) => state.signals.get(name) ?? []),
    verdict: verdictOf(state.findings),
  };
}
