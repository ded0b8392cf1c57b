import type { Target } from '../../src/protocol/target.js';
import type { Referee } from './referee.js';
import type { Operation, Stage } from './stage.js';
import type { Stored } from './truth.js';

export const CHOSEN = 'agent';

/** When each of these last held of an issue. It is `Infinity` for as long as it holds. */
interface Standing {
  labelled: number;
  /** It has the label and, if it is a stranger's, a writer has applied that since the last edit. */
  accepted: number;
  /** No stranger has edited it since a writer labelled it. */
  unshut: number;
}

/** In some histories `next` takes only labelled issues, and strangers write some. This checks promise 11 in those. */
export class Choosing {
  private readonly standings = new Map<Target, Standing>();
  /** The issues whose label a writer has applied, and those whose present chain was selected by it. */
  private readonly byWriter = new Set<Target>();
  private readonly selected = new Set<Target>();
  private readonly disturbed = new Set<Target>();
  private readonly editedAt = new Map<Target, number>();
  private readonly labelledAt = new Map<Target, number>();

  constructor(
    private readonly stage: Stage,
    private readonly referee: Referee,
    readonly optIn: boolean,
  ) {
    stage.repo.addCollaborator('triager', 'triage');
    for (const target of referee.targets.filter((one) => optIn && typeof one === 'number')) {
      this.standings.set(target, { labelled: -Infinity, accepted: -Infinity, unshut: Infinity });
      if (stage.chance.happens(0.85))
        this.label(target, stage.chance.pick(['maintainer', 'maintainer', 'triager']));
    }
  }

  /** Somebody applies the label, takes it off, or edits the issue. */
  act(target: Target): void {
    if (!this.standings.has(target)) return;
    const { chance, repo, sim } = this.stage;
    const issue = repo.issue(target);
    const act = chance.pick(['maintainer', 'maintainer', 'triager', 'unlabel', 'edit']);
    this.stage.note(() => `choosing: ${act} #${target}`);
    this.disturbed.add(target);
    this.referee.truth(target).touchedAt = sim.now();
    if (act === 'edit') {
      issue.edit({ body: `Edit ${sim.nextId()}` }, issue.author.login);
      this.editedAt.set(target, sim.now());
      if (this.isStrangers(target)) this.set(target, { accepted: false, unshut: !this.byWriter.has(target) });
    } else if (act === 'unlabel') {
      issue.unlabel(CHOSEN);
      this.byWriter.delete(target);
      this.set(target, { labelled: false, accepted: false, unshut: true });
    } else if (!issue.hasLabel(CHOSEN)) this.label(target, act);
  }

  /** Whether `next` must take the issue, as far as choosing goes. An edit in the second of the label may shut it too. */
  isOnOffer(target: Target): boolean {
    return (
      !this.optIn || (this.standings.get(target)?.accepted === Infinity && !this.wasEditedAtOnce(target))
    );
  }

  /** Whether a label or an edit may have given cause to stop a chain. */
  mayStop(target: Target): boolean {
    return this.disturbed.has(target);
  }

  /** Since when a chain that was selected by the label has been without it. */
  withdrawnAt(target: Target): number {
    return this.selected.has(target) ? this.standings.get(target).labelled : Infinity;
  }

  onWrite(
    target: Target,
    before: Stored | undefined,
    after: Stored,
    { process, kind, startedAt }: Operation,
  ): void {
    const standing = this.standings.get(target);
    if (!standing) return;
    const fail = (what: string) => this.referee.fail(11, `${process.name} was given #${target}, ${what}`);
    const wasFree = !before || before.state === 'free';
    if ((wasFree || before.state === 'review') && ['claim', 'reserve'].includes(after.event)) {
      const isSelected = kind === 'next' && wasFree;
      this.selected[isSelected ? 'add' : 'delete'](target);
      if (isSelected) this.stage.count('issues selected by their label');
      if (isSelected && standing.accepted < startedAt) fail('which no writer had chosen as it stood');
      if (kind !== 'next' && standing.unshut < startedAt) fail('though it was edited after its label');
    }
    if (['continue', 'resume'].includes(after.event) && this.withdrawnAt(target) < startedAt)
      fail('for a further run, though its label had been taken off');
    if (after.event === 'release' && after.ending?.cause === 'deselected') {
      this.stage.count('chains stopped by their label');
      if (after.tally.failures > before.tally.failures)
        this.referee.fail(11, `#${target} was blamed for losing its label`);
    }
  }

  private label(target: Target, by: string): void {
    this.stage.repo.issue(target).label(CHOSEN, by);
    this.labelledAt.set(target, this.stage.sim.now());
    if (by === 'maintainer') this.byWriter.add(target);
    this.set(target, {
      labelled: true,
      accepted: by === 'maintainer' || !this.isStrangers(target),
      unshut: true,
    });
  }

  private set(target: Target, change: Partial<Record<keyof Standing, boolean>>): void {
    const standing = this.standings.get(target);
    for (const [name, holds] of Object.entries(change))
      standing[name] = holds ? Infinity : Math.min(standing[name], this.stage.sim.now());
  }

  private isStrangers(target: Target): boolean {
    return this.stage.repo.issue(target).author.login === 'stranger';
  }

  private wasEditedAtOnce(target: Target): boolean {
    return (
      this.isStrangers(target) &&
      (this.editedAt.get(target) ?? -Infinity) > this.labelledAt.get(target) - 1000
    );
  }
}
