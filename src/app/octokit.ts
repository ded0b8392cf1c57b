import { ProbotOctokit } from 'probot';
import { apiAddress } from './address.js';

interface Options {
  baseUrl?: string;
  auth?: { request?: ProbotOctokit['request'] };
}

/** Probot's Octokit, with every request going to the right address and none of them repeated or delayed. */
export const Octokit = ProbotOctokit.defaults(({ auth, baseUrl: given, ...options }: Options) => {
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
