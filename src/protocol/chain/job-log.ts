/** Finds the part of an Actions job's log that shows why the job failed. */

const LONGEST_LINE = 400;
/** How many lines are kept before an error of the runner's, from a step's early signs of failure, and after each sign. */
const KEPT = { before: 60, signs: 40, after: 4 };

const DECORATION = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z |\p{Cc}\[[\d;]*m/gu;
const SIGN =
  /\b(?:errors?|fail(?:ed|ure|ing)?|panic(?:ked)?|traceback|not ok)\b|\w(?:Error|Exception)\b|[✗✕×]/i;
const ALL_WELL = /\b(?:0|no) (?:errors?|fail)|(?:errors?|fail\w*):? 0\b|[✓✔]|^\s*(?:ok|pass(?:ed)?)\b/i;

/** The lines of a text that comes in pieces. A line that never ends takes no more memory than a short one. */
async function* linesIn(chunks: AsyncIterable<string>): AsyncGenerator<string[]> {
  let partial = '';
  for await (const chunk of chunks) {
    const lines = (partial + chunk).split('\n');
    partial = (lines.pop() ?? '').slice(0, 2 * LONGEST_LINE);
    yield lines;
  }
  yield partial ? [partial] : [];
}

type Line = [number: number, text: string];

/**
 * The failing step's first signs of failure, and the lines before the runner's first error and its last. The end of a
 * log is mostly the clean-up of other steps, so it serves only where the runner names no error. Gaps are marked.
 */
export async function failureIn(chunks: AsyncIterable<string>): Promise<string> {
  const recent: Line[] = [];
  let signs: Line[] = [];
  let [first, last]: (Line[] | undefined)[] = [];
  let [count, signedAt] = [0, -Infinity];
  for await (const lines of linesIn(chunks)) {
    for (const raw of lines) {
      const text = raw.slice(0, 2 * LONGEST_LINE).replace(DECORATION, '');
      const line: Line = (recent[count % KEPT.before] = [count++, text]);
      if (text.startsWith('##[error]')) {
        if (!first || text.startsWith('##[error]Process completed')) last = [...recent];
        first ??= last;
      } else if (first) continue;
      else if (text.startsWith('##[group]Run ')) [signs, signedAt] = [[line], -Infinity];
      else if (signs.length < KEPT.signs) {
        if (SIGN.test(text) && !ALL_WELL.test(text)) signedAt = count;
        if (count - signedAt <= KEPT.after) signs.push(line);
      }
    }
  }
  const kept = new Map([...signs, ...(first ?? recent), ...(last ?? [])].sort(([a], [b]) => a - b));
  return [...kept]
    .map(
      ([at, text]) =>
        `${at === 0 || kept.has(at - 1) ? '' : '[…]\n'}${text.slice(0, LONGEST_LINE).trimEnd()}`,
    )
    .join('\n');
}
