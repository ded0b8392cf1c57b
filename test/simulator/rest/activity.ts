import { HOUR, timestamp } from '../clock.js';
import { Gap, invalid } from '../messages.js';
import { read } from '../state/access.js';
import { ZERO_OID } from '../state/git-objects.js';
import type { BranchMove, Git } from '../state/git.js';
import { visible } from '../state/versioned.js';
import { type Answer, pageSize, type RepoCall, repoRoute } from './route.js';
import { type Shape, userShape } from './shapes.js';

const DAYS_IN: Record<string, number> = { day: 1, week: 7, month: 30, quarter: 90, year: 365 };

function typeOf(git: Git, { before, after, isPullRequest }: BranchMove) {
  if (!before) return 'branch_creation';
  if (!after) return 'branch_deletion';
  if (isPullRequest) return 'pr_merge';
  return git.reaches(after, before) ? 'push' : 'force_push';
}

function activityShape(git: Git, move: BranchMove): Shape<'activity'> {
  return {
    id: move.stamp.sequence,
    node_id: `PSH_${move.stamp.sequence}`,
    ref: move.ref,
    before: move.before ?? ZERO_OID,
    after: move.after ?? ZERO_OID,
    timestamp: timestamp(move.stamp.at),
    activity_type: typeOf(git, move),
    actor: userShape(move.by),
  };
}

/** Newest first by default. It pages by cursor, and ignores `page`. */
function listActivity(call: RepoCall): Answer {
  const { repo, sim, query, request, headers } = call;
  if (query.has('before')) throw new Gap('paging activity backwards');
  const [ref, actor, type, period, after] = ['ref', 'actor', 'activity_type', 'time_period', 'after'].map(
    (name) => query.get(name),
  );
  const days = period ? DAYS_IN[period] : Infinity;
  if (!days) throw invalid('Invalid time period');
  const since = sim.now() - days * 24 * HOUR;
  const sign = query.get('direction') === 'asc' ? 1 : -1;
  const horizon = sim.horizon('refs');
  const moves = repo.git
    .moves(ref ? `refs/heads/${ref.replace(/^refs\/heads\//, '')}` : undefined)
    .filter(({ stamp }) => visible(stamp, horizon) && stamp.at >= since)
    .filter(({ stamp }) => !after || sign * (stamp.sequence - Number(after)) > 0)
    .filter(({ by }) => !actor || by.login.toLowerCase() === actor.toLowerCase())
    .filter((move) => !type || typeOf(repo.git, move) === type)
    .sort((a, b) => sign * (a.stamp.sequence - b.stamp.sequence));
  const page = moves.slice(0, pageSize(query));
  if (page.length < moves.length) {
    const next = new URLSearchParams(query);
    next.set('after', String(page.at(-1)!.stamp.sequence));
    headers.link = `<${request.base}${request.path}?${next}>; rel="next"`;
  }
  return [200, page.map((move) => activityShape(repo.git, move))];
}

export const activityRoutes = [repoRoute('GET /activity', read('contents'), listActivity)];
