/** The commands by task, in the order in which `--help` lists them. */
const TASKS = {
  'Set up:': ['init', 'doctor'],
  'Put agents to work:': ['work', 'run', 'mcp'],
  'Hold a claim from your own script:': [
    'next',
    'claim',
    'renew',
    'verify',
    'push',
    'ask',
    'finish',
    'release',
  ],
  'Approve work before it starts:': ['reserve', 'start', 'cancel'],
  'See what is going on:': ['status', 'report', 'probe', 'unselectable-work'],
  'Look after the backlog:': ['pause', 'resume', 'retry', 'sweep'],
};
const ORDER = Object.values(TASKS).flat();

export function taskOf(command: string): string {
  return Object.entries(TASKS).find(([, names]) => names.includes(command))?.[0] ?? 'Commands:';
}

export function byTask([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number {
  return ORDER.indexOf(a) - ORDER.indexOf(b);
}
