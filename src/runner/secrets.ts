export type Environment = Partial<Record<string, string>>;

const TOKEN_NAME = /^(?:(?:GH|GITHUB)_(?:\w+_)?TOKEN|ACTIONS_\w*TOKEN)$/i;

const TOKEN_SHAPE = /(?:gh[pousr]_|github_pat_)[\w.-]{20,}/;

/** A shorter text could be part of any value by chance. */
const SHORTEST_TOKEN = 8;

/** Through these files a step sets the variables, and so the code, of later steps that do have the token. */
const STEP_FILES = /^GITHUB_(?:ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$/;

function holdsToken(value: string, token: string | undefined): boolean {
  // Git is given a token as the Base64 of a user name and a password.
  const [, basic = ''] = /\bbasic +([\w+/=]+)/i.exec(value) ?? [];
  const text = `${value}\n${Buffer.from(basic, 'base64').toString()}`;
  return (
    TOKEN_SHAPE.test(text) ||
    (token && token.length >= SHORTEST_TOKEN ? text.includes(token) : value === token)
  );
}

/** The variables less every one that holds a GitHub token, whatever its name, or that would lead to one. */
export function withoutTokens(env: Environment, token?: string): Environment {
  const kept = Object.entries(env).flatMap(([name, value = '']): [string, string][] => {
    if (!TOKEN_NAME.test(name) && !STEP_FILES.test(name) && !holdsToken(value, token)) return [[name, value]];
    // Git refuses to start if a variable that GIT_CONFIG_COUNT promises is missing.
    if (name.startsWith('GIT_CONFIG_KEY_')) return [[name, 'issue-claims.removed']];
    return name.startsWith('GIT_CONFIG_VALUE_') ? [[name, '']] : [];
  });
  return Object.fromEntries(kept);
}
