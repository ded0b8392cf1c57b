import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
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

/** Each of these would send git from a workspace to the user's own checkout. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

/** The variables that an agent's code is run with. */
export function forAgents(env: Environment, token: string, deliveryToken?: string): Environment {
  const isAction = env.INPUT_TOKEN !== undefined;
  const kept = Object.entries(withoutTokens(withoutTokens(env, token), deliveryToken));
  return Object.fromEntries(
    kept.filter(([name]) => !REPOSITORY_VARIABLES.test(name) && !(isAction && name.startsWith('INPUT_'))),
  );
}

const PROVIDER_KEY =
  /^(?:ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|CODEX|GEMINI|OPENROUTER|DEEPSEEK|MISTRAL|GROQ|XAI|LLM)_(?:\w+_)?(?:KEY|TOKEN|HEADERS)$|^(?:GOOGLE_API_KEY|AWS_BEARER_TOKEN_BEDROCK)$/i;

/** The variables less every one that holds a key of a model's provider, whatever its name. `named` are an agent's own. */
export function withoutProviderKeys(env: Environment, named: readonly string[] = []): Environment {
  const entries = Object.entries(env);
  const isKey = (name: string) => PROVIDER_KEY.test(name) || named.includes(name);
  const keys = entries.flatMap(([name, value = '']) => (isKey(name) && !isOrdinary(value) ? value : []));
  return Object.fromEntries(
    entries.filter(([name, value = '']) => !isKey(name) && !keys.some((key) => value.includes(key))),
  );
}

const SECRET_NAME =
  /(?:TOKEN|SECRETS?|PASS(?:WORD|WD|PHRASE)|CREDENTIALS?|APIKEY|(?:^|[_-])(?:KEY|PAT|PASS|AUTH))(?:$|[_-])/i;
/** These have such a word in their names, and only say which secret is meant, where it is, or nothing of one. */
const NO_SECRET =
  /^(?:CLAIM_KEY|INPUT_KEY|GIT_CONFIG_KEY_\d+)$|PUBLI(?:C|SHABLE)|[_-](?:ID|FILE|PATH|DIR|SOCK|URL|URI|NAME|TYPE|HOST|USER(?:NAME)?)$/i;

/** Whether a value could well be in a file by chance, as `postgres`, `true` or a path could. */
function isOrdinary(value: string): boolean {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  return (
    value.length < (isMixed ? SHORTEST_TOKEN : 16) ||
    value.startsWith('-----') ||
    (isAbsolute(value) && existsSync(value))
  );
}

/** The secrets in an environment: what a variable holds that is named as one, and the password in any address. Each line is one. */
export function secretsIn(env: Environment): string[] {
  return Object.entries(env)
    .flatMap(([name, value = '']) =>
      SECRET_NAME.test(name) && !NO_SECRET.test(name)
        ? value.split('\n').map((line) => line.trim())
        : (value.match(new RegExp(`${TOKEN_SHAPE.source}|(?<=://[^\\s/:@]*:)[^\\s/@]+(?=@)`, 'g')) ?? []),
    )
    .filter((value) => !isOrdinary(value));
}

/** A token as git sends it, and as actions/checkout stores it. */
export const basicOf = (token: string) => Buffer.from(`x-access-token:${token}`).toString('base64');

export function formsOf(token: string): string[] {
  return token.length < SHORTEST_TOKEN ? [] : [token, basicOf(token)];
}
