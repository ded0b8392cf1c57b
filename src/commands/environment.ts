import { UsageError } from '../protocol/errors.js';
import type { Environment } from '../runner/secrets.js';

const EXAMPLES = {
  GITHUB_API_URL: 'https://ghe.example.com/api/v3',
  GITHUB_GRAPHQL_URL: 'https://ghe.example.com/api/graphql',
  GITHUB_SERVER_URL: 'https://ghe.example.com',
};

/** The address in a variable, if it is set. One with a password in it would reach errors and public records, so it is refused unquoted. */
export function checkedAddress(env: Environment, name: keyof typeof EXAMPLES): string | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (text.includes('@')) {
    throw new UsageError(
      `${name} must not hold a user name or a password. Take them out, and give the token by itself.`,
    );
  }
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new UsageError(`${name} must be an address such as ${EXAMPLES[name]}.`);
}

/** The API's address, with no slash at its end. */
export function apiOf(env: Environment): string {
  return new URL(checkedAddress(env, 'GITHUB_API_URL') ?? 'https://api.github.com').href.replace(/\/+$/, '');
}

/** Where git finds the server. It follows from the API's address, so that a stray `GITHUB_SERVER_URL` gets no token. */
export function serverOf(env: Environment): string {
  const api = new URL(apiOf(env));
  // An Enterprise Server has its API under a path, and its own name may start with "api.".
  if (api.pathname === '/') api.hostname = api.hostname.replace(/^api\./, '');
  const named = new URL(checkedAddress(env, 'GITHUB_SERVER_URL') ?? api);
  return named.hostname === api.hostname && named.protocol === api.protocol ? named.origin : api.origin;
}
