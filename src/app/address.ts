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
