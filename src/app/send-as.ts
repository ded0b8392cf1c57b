import type { Probot, ProbotOctokit } from 'probot';
import { sendWith } from '../github/octokit.js';
import type { Send } from '../github/wire.js';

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
