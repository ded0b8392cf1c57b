import { type Probot, ProbotOctokit } from 'probot';
import { type Send, sendWith } from '../github/wire.js';

/** The servers that GitHub runs itself: github.com, and SUB.ghe.com for an enterprise with data residency. */
const HOSTED = /^(?:api\.)?(github\.com|[^.]+\.ghe\.com)$/;

/**
 * Corrects the API address that Probot makes from GHE_HOST. Probot always adds `/api/v3`, which is right
 * only for Enterprise Server. GitHub's own servers have the API at the root of an `api.` host.
 */
export function apiAddress(baseUrl: string): string {
  const url = new URL(baseUrl);
  const site = HOSTED.exec(url.hostname)?.[1];
  if (site === undefined) return baseUrl;
  url.hostname = `api.${site}`;
  return url.origin;
}

interface OctokitOptions {
  baseUrl?: string;
  auth?: { request?: ProbotOctokit['request'] };
}

/** Probot's Octokit, with every request going to the right address and none of them repeated or delayed. */
export const Octokit = ProbotOctokit.defaults(({ auth, baseUrl: given, ...options }: OctokitOptions) => {
  const baseUrl = given && apiAddress(given);
  return {
    ...options,
    baseUrl,
    // Probot's defaults repeat POSTs, lost swaps included, and space calls by seconds. The client has its own policy.
    retry: { enabled: false },
    throttle: { enabled: false },
    // Probot does not tell its authentication about GHE_HOST, so a token's refresh would go to github.com.
    auth: auth?.request && baseUrl ? { ...auth, request: auth.request.defaults({ baseUrl }) } : auth,
  };
});

/** Sends as the App itself, which can do little more than list its installations. */
export function sendAsApp(app: Probot): Send {
  return async (request) => sendWith(await app.auth())(request);
}

/** Sends as an installation. A cached token that GitHub has stopped accepting is replaced, where Octokit would keep it for an hour. */
export function sendAsInstallation(app: Probot, installationId: number): Send {
  let octokit: ProbotOctokit | undefined;
  return async (request) => {
    octokit ??= await app.auth(installationId);
    const send = sendWith(octokit);
    const response = await send(request);
    if (response.status !== 401) return response;
    await octokit.auth({ type: 'installation', installationId, refresh: true });
    return send(request);
  };
}
