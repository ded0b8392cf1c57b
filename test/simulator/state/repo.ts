import type { Simulator } from '../simulator.js';
import type { Role } from './access.js';
import { Branches } from './branches.js';
import {
  type Account,
  ACTIONS_BOT,
  grant,
  type Installation,
  MAINTAINER,
  type Permissions,
} from './identities.js';
import { Issue, type Pull } from './issue.js';
import { Run, type RunOptions, type Workflow, type WorkflowOptions } from './run.js';

export type Association = 'OWNER' | 'MEMBER' | 'COLLABORATOR' | 'CONTRIBUTOR' | 'NONE';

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

export interface PullOptions extends Pick<IssueOptions, 'number' | 'title' | 'author'> {
  /** A branch of this repository is created if need be. */
  head: string;
  base?: string;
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
  readonly pulls: Issue[] = [];
  readonly labels = new Map<string, Label>();
  readonly milestones: Milestone[] = [];
  readonly workflows = new Map<string, Workflow>();
  readonly runs = new Map<number, Run>();
  readonly dispatches: Dispatch[] = [];
  readonly installations = new Set<Installation>();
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

  roleOf(login: string): Role {
    return this.#collaborators.get(login.toLowerCase())?.role ?? (this.private ? 'none' : 'read');
  }

  /** Lower-case logins. */
  collaborators(): string[] {
    return [...this.#collaborators.keys()];
  }

  associationOf({ login }: Account): Association {
    return this.#collaborators.get(login.toLowerCase())?.association ?? 'NONE';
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
    const issue = this.#open(options);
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

  openPull({ head, base = this.defaultBranch, draft = false, ...options }: PullOptions): Issue {
    const fork = options.fork === true ? `outsider/${this.name}` : options.fork || undefined;
    if (!fork && !this.git.resolve(head)) this.push(head);
    const closes = [options.closes ?? []].flat().map((issue) => this.issue(issue));
    const author = options.author ?? fork?.split('/')[0];
    const pull = this.#open({ ...options, author }, { head, base, fork, closes, draft });
    this.pulls.push(pull);
    // Closing keywords link nothing unless the pull request targets the default branch.
    if (base === this.defaultBranch) for (const issue of closes) issue.closers.push(pull);
    return pull;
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

  startRun(options: RunOptions = {}): Run {
    return new Run(this, this.addWorkflow(options.workflow ?? 'agent.yml'), options);
  }

  #open(options: IssueOptions, pull?: Pull): Issue {
    const { number = this.#lastNumber + 1, title = `Task ${number}`, body = '' } = options;
    if (this.issues.has(number)) throw new Error(`${this.fullName} already has #${number}.`);
    this.#lastNumber = Math.max(this.#lastNumber, number);
    const author = this.sim.identities.actor(options.author).account;
    const issue = new Issue(this, number, author, options.createdAt ?? this.sim.now(), { title, body }, pull);
    this.issues.set(number, issue);
    return issue;
  }
}
