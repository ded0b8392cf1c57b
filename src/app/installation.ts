import type { Probot } from 'probot';
import type { Send } from '../github/wire.js';
import { sendWith } from '../github/octokit.js';

/** Sends as an installation. A cached token that GitHub has stopped accepting is replaced, where Octokit would keep it for an hour. */
export async function sendAs(app: Probot, installationId: number): Promise<Send> {
  const octokit = await app.auth(installationId);
  const send = sendWith(octokit);
  return async (request) => {
    const response = await send(request);
    if (response.status !== 401) return response;
    await octokit.auth({ type: 'installation', installationId, refresh: true });
    return send(request);
  };
}
