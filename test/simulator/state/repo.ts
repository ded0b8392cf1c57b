import type { Simulator } from '../simulator.js';
import type { Role } from './access.js';
import { Branches } from './branches.js';
import { addCheck, type CheckRun, type CommitStatus, type Conclusion } from './checks.js';
import {
  type Account,
  ACTIONS_BOT,
  grant,
  type Installation,
  MAINTAINER,
  type Permissions,
} from './identities.js';
import { Issue, type Opening } from './issue.js';
import { PullRequest } from './pull-request.js';
import { Run, type RunOptions, type Workflow, type WorkflowOptions } from './run.js';

export type Association =
  'OWNER' | 'MEMBER' | 'COLLABORATOR' | 'CONTRIBUTOR' | 'FIRST_TIME_CONTRIBUTOR' | 'NONE';

export interface Label {
  id: number;
  nodeId: string;
  name: string;
  /** The name in lower case, by which GitHub compares labels. */
  key: string;
  color: string;
  description: string | null;
}

export interface Milestone {
  repo: Repo;
  number: number;
  title: string;
  state: 'open' | 'closed';
}

export interface Dispatch {
  workflow: string;
  ref: string;
  inputs: Record<string, unknown>;
  run: Run;
  token: string | undefined;
}

export interface RepoOptions {
  /** True by default, since only there do missing read permissions show. */
  private?: boolean;
  empty?: boolean;
  archived?: boolean;
  hasIssues?: boolean;
  defaultBranch?: string;
}

export interface IssueOptions {
  number?: number;
  title?: string;
  body?: string;
  author?: string;
  labels?: readonly string[];
  milestone?: string;
  /** Who applied the labels and the milestone; the author by default, as with an issue template. */
  triagedBy?: string;
  assignees?: readonly string[];
  blockedBy?: readonly (number | Issue)[];
  parent?: number | Issue;
  createdAt?: number;
}

export interface PullOptions extends Pick<IssueOptions, 'number' | 'title' | 'body' | 'author'> {
  /** The head and the base are created if need be. */
  head: string;
  base?: string;
  /** Adds a closing keyword for each to the body. */
  closes?: number | Issue | readonly (number | Issue)[];
  /** True, or the fork's full name. */
  fork?: boolean | string;
  draft?: boolean;
}

export class Repo extends Branches {
  readonly id: number;
  readonly nodeId: string;
  readonly owner: string;
  readonly name: string;
  private: boolean;
  archived: boolean;
  hasIssues: boolean;
  /** Pull requests, and deleted and transferred issues, included. */
  readonly issues = new Map<number, Issue>();
  readonly pulls: PullRequest[] = [];
  /** Pull requests by the branch of this repository that they come from, wherever they go. */
  readonly pullsByHead = new Map<string, PullRequest[]>();
  /** Those who have had a pull request merged into the default branch. */
  readonly contributors = new Set<Account>();
  readonly labels = new Map<string, Label>();
  readonly milestones: Milestone[] = [];
  readonly workflows = new Map<string, Workflow>();
  /** Those of every commit. */
  readonly checks: (CheckRun | CommitStatus)[] = [];
  readonly runs = new Map<number, Run>();
  readonly dispatches: Dispatch[] = [];
  readonly installations = new Set<Installation>();
  /** The lower-case logins of those whose only access is through a team. */
  readonly teamMembers = new Set<string>();
  readonly #collaborators = new Map<string, { role: Role; association: Association }>();
  #lastNumber = 0;

  constructor(
    sim: Simulator,
    readonly fullName: string,
    options: RepoOptions,
  ) {
    super(sim, options.defaultBranch ?? 'main');
    const [owner, name] = fullName.split('/');
    if (!owner || !name) throw new Error(`"${fullName}" is not of the form owner/name.`);
    this.owner = owner;
    this.name = name;
    this.id = sim.nextId();
    this.nodeId = `R_${this.id}`;
    this.private = options.private ?? true;
    this.archived = options.archived ?? false;
    this.hasIssues = options.hasIssues ?? true;
    sim.nodes.set(this.nodeId, { type: 'Repository', repo: this });
    this.addCollaborator(MAINTAINER, 'admin', 'OWNER');
    if (!options.empty) this.writeCommit(`refs/heads/${this.defaultBranch}`, `Start ${fullName}`);
  }

  get url(): string {
    return `${this.sim.urls.server}/${this.fullName}`;
  }

  addCollaborator(login: string, role: Role = 'write', association: Association = 'COLLABORATOR'): void {
    this.sim.identities.account(login);
    this.#collaborators.set(login.toLowerCase(), { role, association });
  }

  /** A member who hides the membership, and so is shown as a mere contributor. */
  addPrivateMember(login: string, role: Role = 'write'): void {
    this.addCollaborator(login, role, 'CONTRIBUTOR');
  }

  /** A private member whose only access is through a team. */
  addTeamMember(login: string, role: Role = 'write'): void {
    this.addPrivateMember(login, role);
    this.teamMembers.add(login.toLowerCase());
  }

  roleOf(login: string): Role {
    return this.#collaborators.get(login.toLowerCase())?.role ?? (this.private ? 'none' : 'read');
  }

  /** Lower-case logins. */
  collaborators(): string[] {
    return [...this.#collaborators.keys()];
  }

  associationOf(account: Account, onPull = false): Association {
    const given = this.#collaborators.get(account.login.toLowerCase())?.association;
    if (given) return given;
    if (this.contributors.has(account)) return 'CONTRIBUTOR';
    return onPull && account.type === 'User' ? 'FIRST_TIME_CONTRIBUTOR' : 'NONE';
  }

  /** A `GITHUB_TOKEN` that is tied to no run, and by default never expires. */
  actionsToken(permissions?: Permissions, expired?: () => boolean): string {
    return this.sim.identities.issue('ghs', {
      kind: 'run',
      account: this.sim.identities.account(ACTIONS_BOT),
      permissions: grant(permissions),
      quota: `repository ID ${this.id}`,
      repos: new Set([this]),
      expired,
    });
  }

  issue(which: number | Issue): Issue {
    const issue = typeof which === 'number' ? this.issues.get(which) : which;
    if (!issue) throw new Error(`${this.fullName} has no #${String(which)}.`);
    return issue;
  }

  addIssue(options: IssueOptions = {}): Issue {
    const issue = this.#add(new Issue(this, this.#opening(options)));
    const by = options.triagedBy ?? options.author;
    for (const name of options.labels ?? []) issue.label(name, by);
    if (options.milestone !== undefined) issue.setMilestone(options.milestone, by);
    if (options.assignees) issue.assign(...options.assignees);
    for (const blocker of options.blockedBy ?? []) issue.addBlocker(this.issue(blocker));
    if (options.parent !== undefined) this.issue(options.parent).addSubIssue(issue);
    return issue;
  }

  addIssues(count: number, options: Omit<IssueOptions, 'number'> = {}): Issue[] {
    return Array.from({ length: count }, () => this.addIssue(options));
  }

  openPull({ head, base = this.defaultBranch, draft, closes = [], ...options }: PullOptions): PullRequest {
    const forkName = options.fork === true ? `${options.author ?? 'outsider'}/${this.name}` : options.fork;
    const fork = forkName ? (this.sim.findRepo(forkName) ?? this.#fork(forkName)) : undefined;
    const author = options.author ?? fork?.owner;
    if (!this.git.resolve(base)) this.createBranch(base);
    const headOid =
      (fork ?? this).git.ref(`refs/heads/${head}`) ??
      (fork ?? this).push(head, { from: fork ? undefined : base, by: author });
    const keywords = [closes].flat().map((which) => {
      const { repo, number } = this.issue(which);
      return `Closes ${repo === this ? '' : repo.fullName}#${number}`;
    });
    const body = [options.body, ...keywords].filter(Boolean).join('\n');
    const opening = { ...this.#opening({ ...options, author, body }), draft, headOid };
    const pull = this.#add(new PullRequest(this, opening, { head, base, fork }));
    this.pulls.push(pull);
    return pull;
  }

  pullsFrom(branch: string): readonly PullRequest[] {
    return this.pullsByHead.get(branch) ?? [];
  }

  findLabel(name: string): Label | undefined {
    return this.labels.get(name.toLowerCase());
  }

  addLabel(name: string, color = 'ededed', description: string | null = null): Label {
    let label = this.findLabel(name);
    if (!label) {
      const id = this.sim.nextId();
      label = { id, nodeId: `LA_${id}`, name, key: name.toLowerCase(), color, description };
      this.labels.set(label.key, label);
      this.sim.nodes.set(label.nodeId, { type: 'Label', repo: this, label });
    }
    return label;
  }

  /** The label keeps its ID, so issues and their past events show the new name. It leaves no event. */
  renameLabel(from: string, to: string): void {
    const label = this.findLabel(from);
    if (!label) throw new Error(`${this.fullName} has no label "${from}".`);
    if ((this.findLabel(to) ?? label) !== label)
      throw new Error(`${this.fullName} already has a label "${to}".`);
    this.labels.delete(label.key);
    Object.assign(label, { name: to, key: to.toLowerCase() });
    this.labels.set(label.key, label);
  }

  /** Takes the label off every issue. Defining it again gives it a new ID. */
  deleteLabel(name: string): void {
    for (const issue of this.issues.values()) issue.unlabel(name);
    this.sim.nodes.delete(this.findLabel(name)?.nodeId ?? '');
    this.labels.delete(name.toLowerCase());
  }

  addMilestone(title: string): Milestone {
    let milestone = this.milestones.find((known) => known.title === title);
    if (!milestone) {
      milestone = { repo: this, number: this.milestones.length + 1, title, state: 'open' };
      this.milestones.push(milestone);
    }
    return milestone;
  }

  /** Calling it again changes the workflow. */
  addWorkflow(file: string, options: WorkflowOptions = {}): Workflow {
    const workflow: Workflow = this.workflows.get(file) ?? {
      id: this.sim.nextId(),
      file,
      path: `.github/workflows/${file}`,
      name: file.replace(/\.ya?ml$/, ''),
      dispatchable: true,
      disabled: false,
      inputs: [],
      requiredInputs: [],
      jobs: ['work'],
      permissions: {},
    };
    this.workflows.set(file, Object.assign(workflow, options));
    return workflow;
  }

  /** Adds a check run to the default branch's commit. */
  check(name: string, conclusion?: Conclusion): void {
    addCheck(this, this.git.ref(`refs/heads/${this.defaultBranch}`)!, { name, conclusion, event: 'push' });
  }

  startRun(options: RunOptions = {}): Run {
    return new Run(this, this.addWorkflow(options.workflow ?? 'agent.yml'), options);
  }

  /** A fork of a private repository is private too, and this repository's tokens cannot see it. */
  #fork(fullName: string): Repo {
    const { defaultBranch } = this;
    const fork = this.sim.createRepo(fullName, { private: this.private, defaultBranch, empty: true });
    fork.addCollaborator(fork.owner, 'admin', 'OWNER');
    const tip = this.git.resolve('HEAD')!.sha;
    fork.git.adopt(this.git, tip);
    fork.setRef(`refs/heads/${defaultBranch}`, tip, fork.owner);
    return fork;
  }

  #opening(options: IssueOptions): Opening {
    const { number = this.#lastNumber + 1, title = `Task ${number}`, body = '' } = options;
    if (this.issues.has(number)) throw new Error(`${this.fullName} already has #${number}.`);
    const author = this.sim.identities.actor(options.author).account;
    return { number, title, body, author, createdAt: options.createdAt ?? this.sim.now() };
  }

  #add<T extends Issue>(issue: T): T {
    this.#lastNumber = Math.max(this.#lastNumber, issue.number);
    this.issues.set(issue.number, issue);
    issue.readBody({ account: issue.author });
    return issue;
  }
}
