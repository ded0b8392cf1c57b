import pLimit from 'p-limit';
import type { Context } from '../../claims/context.js';
import type { Home } from '../../claims/ports.js';
import { messageOf } from '../../protocol/errors.js';
import { describeRest } from '../../protocol/fleet/pool.js';
import { whyOf } from '../../protocol/holding/settle.js';
import { nameOf } from '../../protocol/target.js';
import type { Period } from '../../protocol/time.js';
import { type Attention, fleetStatus } from '../fleet-status.js';
import { type Gap, readAccounts } from './accounts.js';
import { type Figures, figuresOf, type Subject } from './figures.js';
import { type Since, startOf } from './period.js';

const REPOS_AT_ONCE = 4;

export interface ReportInput {
  since: Since;
  /** The caller named the repositories, so the commands that the report offers must name them too. */
  named: boolean;
}

export interface Report extends Figures {
  period: Period;
  /** The web address of each repository, by its name. */
  repos: Map<string, string>;
  waiting: (Attention & Subject)[];
  /** What keeps a repository's workers from new work now: a broken settings file, a pause, a limit or a pool's rest. */
  stops: { repo: string; why: string }[];
  gaps: Gap[];
}

/** Does something in each repository. A failure in one is the failure of all, since the sums would be short. */
async function inEach<Item extends { context: Context }, T>(items: Item[], act: (item: Item) => Promise<T>) {
  const limit = pLimit(REPOS_AT_ONCE);
  return limit.map(items, (item) =>
    act(item).catch((cause: unknown) => {
      limit.clearQueue();
      const message = `There is no report, since ${item.context.repo} could not be read in full.`;
      throw new Error(`${message} ${messageOf(cause)}`, { cause });
    }),
  );
}

/** A command that works from any folder. `gh` takes a repository to be on github.com unless it is told the host. */
function aimedAt({ name, url }: Home, command: string): string {
  const { host } = new URL(url);
  return `${command} --repo ${command.startsWith('gh ') && host !== 'github.com' ? `${host}/` : ''}${name}`;
}

async function presentOf(
  context: Context,
  home: Home,
  named: boolean,
): Promise<Pick<Report, 'waiting' | 'stops' | 'gaps'>> {
  const fleet = await fleetStatus(context);
  const { error } = await context.loadSettings();
  const repo = home.name;
  const stops = [error?.message ?? [], fleet.limit?.why ?? [], fleet.resting.map(describeRest)].flat();
  return {
    waiting: fleet.waiting.map((one) => ({
      ...one,
      repo,
      command: named ? aimedAt(home, one.command) : one.command,
    })),
    stops: stops.map((why) => ({ repo, why })),
    gaps: fleet.unknown.map(({ target, settlement }) => ({
      repo,
      target,
      problem: `Whether ${nameOf(target)} needs a person is not known. ${whyOf(settlement)}`,
    })),
  };
}

/** What was worked, merged and spent in these repositories, and what waits for a person. It writes nothing. */
export async function report(contexts: Context[], { since, named }: ReportInput): Promise<Report> {
  const homes = await inEach(
    contexts.map((context) => ({ context })),
    async ({ context }) => ({ context, ...(await context.past.home()) }),
  );
  // A repository that is named twice, in another case or by a former name, still counts once.
  const distinct = [...new Map(homes.map((home) => [home.name, home])).values()];
  const now = () => Math.max(...contexts.map((context) => context.now()));
  const from = startOf(since, now());
  const parts = await inEach(distinct, async ({ context, ...home }) => {
    const { accounts, gaps } = await readAccounts(context, home.name, from);
    const present = await presentOf(context, home, named);
    return { ...present, accounts, gaps: [...gaps, ...present.gaps] };
  });
  const period = { from, to: now() };
  const accounts = parts.flatMap((part) => part.accounts);
  return {
    period,
    repos: new Map(distinct.map(({ name, url }) => [name, url])),
    ...figuresOf(accounts, period),
    // Reviews are routine and can be many, so they must not bury the rest.
    waiting: parts
      .flatMap(({ waiting }) => waiting)
      .sort((a, b) => Number(a.kind === 'review') - Number(b.kind === 'review')),
    stops: parts.flatMap(({ stops }) => stops),
    gaps: parts.flatMap(({ gaps }) => gaps),
  };
}
