import { styleText } from 'node:util';

const { stdout } = process;
const WIDTH = Math.min(Math.max(stdout.columns ?? 100, 80), 100);

const paint = (style: Parameters<typeof styleText>[0], text: string) =>
  stdout.isTTY && stdout.hasColors() ? styleText(style, text) : text;

/** Breaks at spaces and keeps the others, so that a table's columns stay aligned. */
function wrap(line: string, width: number, indent = line.search(/\S/) + 2): string[] {
  if (line.length <= width) return [line];
  const space = line.lastIndexOf(' ', width);
  const at = space > indent ? space : width;
  return [line.slice(0, at), ...wrap(' '.repeat(indent) + line.slice(at).trimStart(), width, indent)];
}

export function heading(text: string): void {
  console.log(`\n${paint('bold', text)}`);
}

export function say(...lines: string[]): void {
  for (const line of lines) console.log(`   ${line}`);
}

/** What the product itself printed or wrote, under a line that says where it comes from. */
export function quote(source: string, text: string): void {
  say(paint('cyan', source));
  const lines = text.trimEnd().split('\n');
  say(...lines.flatMap((line) => wrap(line, WIDTH - 5)).map((line) => `${paint('dim', '│')} ${line}`.trim()));
}

/** Prints a statement only if it is true. A false one ends the demo. */
export function confirm(statement: string, holds: boolean): void {
  if (!holds) throw new Error(`This should be true, and is not: ${statement}`);
  say(`${paint('green', '✓')} ${statement}`);
}
