/** A workflow that is `init`'s own, but for the steps that a person adds to it. */
import { type Change, normalised, type Project, stampOf, writing } from './project.js';

/** The start of each of our steps. */
export const STEP = '      - id: claims-';

const STAMP = /^# Written by issue-claims init \((\w+)\).*\n/;

/** A person's lines, by the line that starts the step of ours which they follow. */
export type Added = Map<string, string>;

/** Takes out of a workflow whatever stands among its steps and is not ours. */
function apart(text: string): { ours: string; added: Added } {
  const added: Added = new Map();
  let [ours, after, isAdded, inSteps] = ['', '', false, false];
  for (const line of text.split(/(?<=\n)/)) {
    if (line.startsWith(STEP)) [after, isAdded] = [line, false];
    else if (/^ {0,5}[^\s#]/.test(line)) [inSteps, isAdded] = [line === '    steps:\n', false];
    else if (inSteps && /^(?: {0,6}[-#]|\s*$)/.test(line)) isAdded = true;
    if (isAdded) added.set(after, (added.get(after) ?? '') + line);
    else ours += line;
  }
  return { ours, added };
}

/** Lines that followed a step which is gone come first. */
function joined(body: string, added: Added): string {
  const [top = '', ...steps] = body.split(new RegExp(`^(?=${STEP})`, 'm'));
  const starts = steps.map((step) => step.slice(0, step.indexOf('\n') + 1));
  const first = [...added].flatMap(([after, lines]) => (starts.includes(after) ? [] : lines));
  return [top, ...first, ...steps.map((step, at) => step + (added.get(starts[at] ?? '') ?? ''))].join('');
}

/**
 * Its first line has a digest of our own lines, which shows whether those were edited since. The `proposed` steps are
 * put in as a person's own, unless there are some.
 */
export function generated(project: Project, path: string, body: string, proposed: Added = new Map()): Change {
  const found = project.text(path);
  const text = normalised(found ?? '');
  const [first = '', stamp] = STAMP.exec(text) ?? [];
  const rest = text.slice(first.length);
  const { ours, added } = stampOf(rest) === stamp ? { ours: rest, added: proposed } : apart(rest);
  if (found !== undefined && stampOf(ours) !== stamp)
    return {
      path,
      action: 'keep',
      note: 'It has your edits. To start afresh, delete it and run init again.',
    };
  const whole = `# Written by issue-claims init (${stampOf(body)}), which keeps the steps that you add. After any other edit it leaves this file alone.\n${joined(body, added.size > 0 ? added : proposed)}`;
  return text === whole ? { path, action: 'unchanged' } : writing(path, found, whole);
}
