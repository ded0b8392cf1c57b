import { createHash } from 'node:crypto';
import { Gap, json, notFound, type ParsedRequest, Refusal, type SimResponse } from '../messages.js';
import { secondaryLimit } from '../rate-limits.js';
import type { Simulator } from '../simulator.js';
import { authorize } from '../state/access.js';
import type { Credential } from '../state/identities.js';
import { accountRoutes, repositoryRoutes } from './accounts.js';
import { actionsRoutes } from './actions.js';
import { activityRoutes } from './activity.js';
import { checkRoutes } from './checks.js';
import { gitRoutes } from './git.js';
import { issueRoutes } from './issues.js';
import { pullRoutes } from './pulls.js';
import type { Answer, Call, Route } from './route.js';

const repoRoutes = [
  ...gitRoutes,
  ...actionsRoutes,
  ...issueRoutes,
  ...pullRoutes,
  ...activityRoutes,
  ...checkRoutes,
  ...repositoryRoutes,
];
const REPO_PATH = /^\/repos\/([^/]+\/[^/]+)(.*)$/;

export function answerRest(sim: Simulator, request: ParsedRequest, credential: Credential): SimResponse {
  const isRead = request.method === 'GET';
  const limited = sim.rateLimits.admit(credential, 'core', !isRead);
  if (limited) return limited;

  const query = new URLSearchParams(request.search);
  const call: Call = { sim, request, credential, params: [], query, body: request.body ?? {}, headers: {} };
  const [status, body] = dispatch(call);
  const response = json(status, body, call.headers);
  if (!isRead || status !== 200) return response;

  const tag = `"${createHash('sha1').update(response.body).digest('hex')}"`;
  response.headers.etag = `W/${tag}`;
  if (!request.headers['if-none-match']?.includes(tag)) return response;
  if (credential.kind !== 'anonymous') sim.rateLimits.refund(credential);
  return json(304, undefined, { etag: response.headers.etag });
}

function dispatch(call: Call): Answer {
  const { sim, request, credential } = call;
  const [, fullName, rest = ''] = REPO_PATH.exec(request.path) ?? [];
  if (!fullName) return find(accountRoutes, request.path, call).answer(call);

  const { need, createsContent, answer } = find(repoRoutes, rest, call);
  // An App's JWT opens only the App's own endpoints.
  if (credential.kind === 'app') throw new Refusal(401, 'Bad credentials');
  const repo = sim.findRepo(decode(fullName));
  if (!repo) throw notFound();
  authorize(credential, repo, need);
  const wait = need.level === 'write' && sim.rateLimits.admitWrite(credential, createsContent);
  if (wait) throw secondaryLimit(wait);
  return answer(Object.assign(call, { repo }));
}

function find<R extends Route<never>>(routes: readonly R[], path: string, call: Call): R {
  for (const route of routes) {
    const match = route.method === call.request.method && route.pattern.exec(path);
    if (!match) continue;
    call.params = match.slice(1).map(decode);
    return route;
  }
  throw new Gap(`${call.request.method} ${call.request.path}`);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new Refusal(400, 'Bad Request');
  }
}
