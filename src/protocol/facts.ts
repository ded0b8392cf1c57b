import type { Dependencies } from './backlog/dependencies.js';
import type { Brakes } from './fleet/limits.js';
import type { Occupant } from './fleet/places.js';
import type { Admitted, Chain, HandoffRecord, HeldRecord, Policy, Run } from './record/record.js';
import type {
  Actor,
  Author,
  Footprint,
  Issue,
  IssueEvent,
  JobsStatus,
  Notices,
  RunStatus,
  View,
} from './view.js';

/**
 * All that a rule may ask beyond the view. Each answer can cost a request, so a rule asks only when its decision
 * depends on it. A read that fails rejects, and with it the rule: no failure can pass for an answer.
 */
export interface Facts {
  /** The issue's recent events, oldest first. */
  events(view: View): Promise<IssueEvent[]>;
  allEvents(issue: Issue): Promise<IssueEvent[]>;
  /** What the status comments say about a label that was written at this time. */
  notices(view: View, at: number): Promise<Notices>;
  run(run: Run): Promise<RunStatus>;
  jobs(run: Run): Promise<JobsStatus>;
  /** Whether the handoff's workflow has had a run since the dispatch. */
  newerRun(handoff: HandoffRecord): Promise<boolean>;
  footprint(view: View): Promise<Footprint>;
  /** Whether the claim's branch has gained commits of its own in this run. */
  progress(view: View, record: HeldRecord): Promise<boolean>;
  /** The first of the target's branches that has commits which no pull request has picked up. */
  unharvested(view: View): Promise<string | undefined>;
  /** When any of the target's branches was last pushed. */
  lastPush(view: View): Promise<number | undefined>;
  /** Whether any branch at all, but the default one, has been pushed since the chain began. */
  anyPush(chain: Chain): Promise<boolean>;
  dependencies(view: View): Promise<Dependencies>;
  brakes(policy: Policy): Promise<Brakes>;
  /** What counts against the issue's `issue-budget` beyond what its live record says. */
  earlierSpend(view: View): Promise<number | undefined>;
  /** The claims that may have one of these exclusive labels. */
  occupants(labels: string[]): Promise<Occupant[]>;
  /** The collaborator who has replied to the question that keeps the issue parked, if one has. */
  reply(view: View): Promise<string | undefined>;
  /** Whether an outsider's issue has been edited since it was let in for this chain. */
  tampered(view: View, chain: Admitted): Promise<boolean>;
  /** Whether this is a person who can write. With `sparing`, an author who seems a stranger is taken for one once many have been looked up. */
  writes(actor: Actor | Author, options?: { sparing?: boolean }): Promise<boolean>;
}
