// A repository in virtual time: its runners, its checks, its people and its agents' luck.
import { HOUR, MINUTE, SECOND } from '../../../src/protocol/time.js';
import { type Event, EVENTS } from '../../harness/expressions.js';
import { recordOf } from '../../harness/inspect.js';
import type { Issue, Repo, Run } from '../../simulator/index.js';
import { Chance } from '../../soak/chance.js';

export const RUNNER_START = MINUTE;
const CHECKS_TAKE = 5 * MINUTE;
const PARKED = 'needs:human';
const SHARED = 'shared.txt';

/** One release's workflows. */
export interface Workflows {
  hear(event: Event): void;
  /** Carries out a run that has got its runner. */
  carryOut(run: Run): Promise<void>;
  schedules: [file: string, minute: number, everyHours: number][];
  /** Whether a limit or a rest keeps an agent from this issue now. */
  isLimited(issue: Issue): Promise<boolean>;
}

export class Month {
  workflows!: Workflows;
  readonly chance: Chance;
  minutes = 0;
  /** From each label, request, answer or failed check that no limit stood in the way of, to its agent's start. */
  readonly waits: number[] = [];
  private readonly since = new Map<number, number>();
  private readonly queue: { at: number; act: () => unknown }[] = [];
  private readonly told = new Map<Issue, string>();
  private readonly looking = new Set<Issue>();
  private readonly checked = new Set<string>();
  private dispatched = 0;
  /** How many tasks are between two of their waits. */
  private busy = 0;
  private onIdle = () => undefined;

  constructor(readonly repo: Repo) {
    this.chance = new Chance(() => repo.sim.random());
    repo.addCollaborator('reviewer');
  }

  later(ms: number, act: () => unknown): void {
    const at = this.repo.sim.now() + ms;
    this.queue.splice(this.queue.findLastIndex((one) => one.at <= at) + 1, 0, { at, act });
  }

  /** Lets the rest of the world go on meanwhile. */
  wait(ms: number): Promise<void> {
    const waiting = new Promise<void>((resolve) => this.later(ms, () => (this.busy++, resolve())));
    this.leave();
    return waiting;
  }

  /** Plays until a time. One task acts at a time, so that a seed gives one month. */
  async play(until: number): Promise<void> {
    const { sim } = this.repo;
    const start = sim.now();
    for (const [workflow, minute, hours] of this.workflows.schedules)
      for (let at = minute * MINUTE; start + at < until; at += hours * HOUR)
        this.later(at, () => this.start(this.repo.startRun({ workflow, status: 'queued' })));
    while (this.queue[0]?.at < until) {
      const { at, act } = this.queue.shift();
      sim.advance({ seconds: Math.max(0, at - sim.now()) / SECOND });
      await act();
      if (this.busy > 0) await new Promise<void>((resolve) => (this.onIdle = resolve));
      await this.react();
    }
  }

  /** Each job is billed in whole minutes. */
  start(run: Run): void {
    const { sim } = this.repo;
    this.later(RUNNER_START, () => {
      const began = sim.now();
      this.busy++;
      void this.workflows.carryOut(run.begin()).then(() => {
        if (run.status !== 'completed') run.complete('success');
        this.minutes += Math.ceil((sim.now() - began) / MINUTE);
        this.leave();
      });
    });
  }

  /** Something has happened for which an agent should come. */
  async happens(issue: Issue, event: Event): Promise<void> {
    if (!this.since.has(issue.number) && !(await this.workflows.isLimited(issue)))
      this.since.set(issue.number, this.repo.sim.now());
    this.workflows.hear(event);
  }

  file(): Promise<void> {
    return this.happens(
      this.repo.addIssue({ labels: ['agent'] }),
      EVENTS.issue('labeled', ['agent'], 'agent'),
    );
  }

  /** An agent's run on a claim. It gives what `finish` is told, or nothing if the runner has died. */
  async work({ target, record: { policy, chain } }) {
    const { repo, chance } = this;
    if (this.since.has(target)) this.waits.push(repo.sim.now() - this.since.get(target));
    this.since.delete(target);
    const luck = chance.next();
    if (luck < 0.05) return { outcome: 'failure', report: { usedTools: false } };
    await this.wait((10 + 20 * chance.next()) * MINUTE);
    const report = { costUsd: 1 + 2 * chance.next(), usedTools: true };
    const outage = { kind: 'limit', resetAt: repo.sim.now() + (1 + 3 * chance.next()) * HOUR };
    if (luck < 0.1) return { outcome: 'failure', report };
    if (luck < 0.13) return undefined;
    if (luck < 0.17) return { outcome: 'outage', report: { ...report, outcome: 'outage', outage } };
    if (luck < 0.23) return { outcome: 'success', report, question: 'Which of the two?' };
    const files = { [`${target}.txt`]: String(repo.sim.nextId()) };
    const base = repo.git.trees.get(repo.git.resolve('HEAD').tree).get(SHARED)?.content;
    if (chain.rework ? base : chance.happens(0.2)) files[SHARED] = chain.rework ? base : String(target);
    repo.push(policy.branch, { files });
    if (!repo.pullsFrom(policy.branch).some(({ state }) => state === 'open'))
      repo.openPull({ head: policy.branch, closes: target });
    return { outcome: 'success', report, words: 'Done.' };
  }

  private leave(): void {
    if (--this.busy === 0) this.onIdle();
  }

  private pullOf(issue: Issue) {
    return issue.closers.findLast(({ pull }) => pull.state === 'open')?.pull;
  }

  private async react(): Promise<void> {
    const { repo, chance } = this;
    for (const { run } of repo.dispatches.slice(this.dispatched)) this.start(run);
    this.dispatched = repo.dispatches.length;
    for (const issue of repo.issues.values()) {
      if (issue.pull || issue.state !== 'open') continue;
      const pull = this.pullOf(issue);
      const head = pull?.current.headOid;
      if (head && !this.checked.has(head)) this.later(CHECKS_TAKE, () => this.check(issue, pull, head));
      this.checked.add(head);
      // A person is told of a pull request, a push, a new comment of ours, and the parking label.
      const ours = pull?.comments.filter(({ author }) => author.login !== 'reviewer').length;
      const parkings = issue.events.filter(
        ({ type, label }) => type === 'labeled' && label.name === PARKED,
      ).length;
      const news = JSON.stringify([head, ours, parkings]);
      if (news !== (this.told.get(issue) ?? '[null,null,0]') && !this.looking.has(issue)) {
        this.looking.add(issue);
        this.later((0.5 + 7.5 * chance.next()) * HOUR, () => this.look(issue));
      }
      this.told.set(issue, news);
    }
  }

  private async check(issue: Issue, pull, head: string): Promise<void> {
    if (pull.current.headOid !== head || pull.state !== 'open') return;
    const conclusion = this.chance.happens(0.2) ? 'failure' : 'success';
    pull.check('test', conclusion);
    if (conclusion === 'failure') await this.happens(issue, EVENTS.run(conclusion));
  }

  /** What a person does who has been told. They leave a red or conflicting pull request to its agent. */
  private async look(issue: Issue): Promise<void> {
    const { repo, chance } = this;
    this.looking.delete(issue);
    const [pull, record] = [this.pullOf(issue), recordOf(repo, issue.number)];
    if (issue.hasLabel(PARKED) && record.asked) {
      issue.comment('The second.', 'reviewer');
      return this.happens(issue, EVENTS.comment('The second.', { labels: issue.labels }));
    }
    if (issue.hasLabel(PARKED)) {
      issue.unlabel(PARKED, 'reviewer');
      return this.workflows.hear(EVENTS.issue('unlabeled', issue.labels, PARKED));
    }
    if (!pull || record.state !== 'review') return;
    pull.mergeable();
    repo.sim.advance({ seconds: 3 });
    const isGreen =
      repo.checks.findLast(({ commit }) => commit === pull.current.headOid)?.['conclusion'] === 'success';
    if (!isGreen || pull.mergeable() !== 'MERGEABLE') return;
    const verdict = chance.next();
    if (verdict < 0.35) {
      pull.review('changes_requested', { by: 'reviewer', comments: [{ path: 'a', body: 'Rename it.' }] });
      return this.happens(issue, EVENTS.review('changes_requested'));
    }
    if (verdict < 0.4) pull.close('reviewer');
    else pull.merge({ by: 'reviewer' });
    this.workflows.hear(EVENTS.closed());
  }
}
