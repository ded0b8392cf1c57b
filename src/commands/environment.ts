import { UsageError } from '../protocol/errors.js';

export type Environment = Partial<Record<string, string>>;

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
