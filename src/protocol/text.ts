/** The values of the secrets that this process has been given, the longest first. */
let secrets: string[] = [];

/** From now on, these values are masked wherever text is made inert, and the gate lets no file through that holds one. */
export function keepSecret(values: string[]): void {
  secrets = [...new Set([...secrets, ...values])].sort((a, b) => b.length - a.length);
}

export const knownSecrets = () => secrets;

/** A header with a body, in a file of its own or in a string. Code that only mentions the header has none. */
export const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\w-]+: .*|\s|\\[rn]){1,9}[A-Za-z\d+/]{24}[A-Za-z\d+/=\s\\]*/;
const PRIVATE_KEYS = new RegExp(PRIVATE_KEY, 'g');

/** Masks the known secrets, private keys, GitHub's tokens and the passwords in addresses. A slip can put any in an argument, and errors quote arguments. */
export function withoutSecrets(text: string): string {
  // An App's token can be a JWT after its prefix, with dots and hyphens in it.
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), text.replace(PRIVATE_KEYS, '***'))
    .replace(
      /\b(?:gh[pousr]_|github_pat_)\w(?=[\w.-]{7})[\w-]*(?:\.[\w-]+)*|(?<=:\/\/)[^\s/]+(?=@)/gi,
      '***',
    );
}

/** One inert line: no secrets, no terminal escapes, no reordering marks, and no `##[`, which a runner obeys mid-line. */
export function plain(text: string): string {
  return withoutSecrets(text)
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ')
    .replaceAll('##[', '## [');
}

/** Markdown that shows the text as it is and mentions nobody. */
export function markdown(text: string): string {
  return plain(text)
    .replace(/[\\`*_[\]|~$]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('@', '@\u200b');
}

/** A Markdown code span. Angle brackets are swapped too, so the source holds no second hidden marker. */
export function code(text: string): string {
  return `\`${plain(text).replaceAll('`', "'").replaceAll('<!--', '‹!--').replaceAll('-->', '--›')}\``;
}

/** A Markdown link, or just the text if the address is not an ordinary web address. */
export function link(text: string, url: string): string {
  return /^https?:\/\/[\w.:/%-]+$/.test(url) ? `[${markdown(text)}](${url})` : markdown(text);
}

/** One character as a JSON escape, for those that JSON allows as they are but the text's reader would act on. */
export function jsonEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A shell word that can be pasted. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

/** GitHub ignores case in the names of labels, repositories and users. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** A comma or newline list, as people type it. */
export function splitList(text: string): string[] {
  return text
    .split(/[,\r\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

const LONGEST_FENCE = 20;

/** Many lines with no secrets, no terminal escapes and no reordering marks. */
export function inertLines(text: string): string {
  return withoutSecrets(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '')
    .trimEnd();
}

export const oneLine = (text: string) => plain(text).replace(/\s+/g, ' ').trim();

const REFERENCE = String.raw`(?:[\w.-]{1,100}/[\w.-]{1,100})?\\?#\d|GH-\d|(?:[^\n[\]]{1,200}\]\(<?)?https?://\S{1,300}/(?:issues|pull)/\d`;
export const CLOSING_WORD = '(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)';
const CLOSES = new RegExp(
  String.raw`(?<![a-z\d])${CLOSING_WORD}[*_~:]{0,7}(?=[\s*_~:[<]{0,200}(?:${REFERENCE}))`,
  'gi',
);
const SKIPS_CI = /\[\s{0,9}((?:skip|no)[ -](?:ci|actions)|(?:ci|actions)[ -]skip)\s{0,9}\]/gi;

/**
 * A text on which GitHub does not act, even once a squash has made it a commit's message: it closes no issue,
 * skips no CI and mentions nobody. `code` keeps its at signs.
 */
export function harmless(text: string, kind?: 'code'): string {
  const inert = text
    .replace(CLOSES, '$& issue')
    .replace(SKIPS_CI, '($1)')
    .replace(/(skip)-(checks:)/gi, '$1 $2');
  return kind ? inert : inert.replace(/(?<![a-z\d])@(?=\w)/gi, '@\u200b');
}

/** A Markdown block that shows many lines as they are. Nothing in them can end the block, mention anyone or drive a terminal. */
export function verbatim(text: string): string {
  const inert = inertLines(text).replace(/`+/g, (run) => run.slice(0, LONGEST_FENCE - 1));
  const longest = (inert.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${inert}\n${fence}`;
}

/** Whether a label is the one that a list names. A trailing `*` stands for any ending. */
export function matchesLabel(pattern: string, label: string): boolean {
  return pattern.endsWith('*')
    ? label.toLowerCase().startsWith(pattern.slice(0, -1).toLowerCase())
    : sameName(pattern, label);
}

/** The labels that match any of these patterns. */
export function labelsMatching(patterns: readonly string[], labels: readonly string[]): string[] {
  return labels.filter((label) => patterns.some((pattern) => matchesLabel(pattern, label)));
}

/** Such as `a, b or c`. */
export function eitherOf(names: string[]): string {
  return names.join(', ').replace(/, (?!.*, )/, ' or ');
}

/** An HTML comment, which in a template often holds an example, or code. An unclosed one runs to the end. */
const INERT = /<!--[^]*?(?:-->|$)|(```|~~~)[^]*?(?:\1|$)|`[^`\n]*`/g;

/** Markdown less the parts in which a keyword or a command means nothing. */
export function withoutCode(text: string): string {
  return text.replace(INERT, (inert) => (inert.startsWith('<') ? ' ' : '|'));
}

/** The first few of a list of names. */
export function someOf(names: string[], most = 5): string {
  const shown = names.slice(0, most).map((name) => clip(plain(name), 150));
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
