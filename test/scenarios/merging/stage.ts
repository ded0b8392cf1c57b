import { filesOn } from '../../harness/index.js';
import { branchOf } from '../../harness/inspect.js';
import { workStage } from '../work/stage.js';

export const say = (message: object) =>
  `printf '%s\\n' '${JSON.stringify(message).replaceAll("'", `'\\''`)}'`;

/** An agent's word that it has finished. */
export const finishes = (title = 'fix: mend it', summary = 'It is mended.') =>
  `issue-claims finish --title '${title}' --summary '${summary}'`;

/** A check that passes once `state.txt` says so, and notes each commit on which it has. */
export const CHECK =
  'grep -qx good state.txt || { echo "state.txt is not good"; exit 3; }; git rev-parse HEAD >> "$OUT/passed"';
export const [GOOD, BAD] = ['good', 'bad'].map((word) => `echo ${word} > state.txt; date +%N > stamp.txt`);

/** One start of the agent: what it runs, its last message, and more for its result. */
export type Start = string | { runs?: string; says?: string; result?: object; after?: string };

/** A world in which `work` starts a stand-in for Claude Code, or a shell command, on a base whose check passes. */
export async function mergingStage(options = {}) {
  const stage = await workStage(options);
  const { repo, sim, install, seen, work } = stage;
  repo.setFile('state.txt', 'good\n');
  sim.catchUp();

  /** The last start repeats. Each costs a dollar, and leaves its prompt and its arguments in `$OUT`. */
  function claude(...starts: Start[]) {
    const cases = starts.map((start, at) => {
      const {
        runs = ':',
        says = 'Done.',
        result,
        after = ':',
      } = typeof start === 'string' ? { runs: start } : start;
      const end = {
        type: 'result',
        subtype: 'success',
        result: says,
        session_id: 'talk',
        total_cost_usd: 'COST',
        ...result,
      };
      return `${at + 1 === starts.length ? '*' : at + 1}) { ${runs}; } >&2; ${say(end).replace('"COST"', `'$cost'`)}; ${after} ;;`;
    });
    install(
      'claude',
      `echo "$*" >> "$OUT/starts"; n=$(wc -l < "$OUT/starts"); cat > "$OUT/prompt-$n"
      case "$*" in *--resume*) cost=$(($(cat "$OUT/cost") + 1)) ;; *) cost=1 ;; esac; echo $cost > "$OUT/cost"
      ${say({ type: 'system', subtype: 'init', session_id: 'talk', permissionMode: 'MODE' }).replace('MODE', `'\${MODE:-auto}'`)}
      ${say({ type: 'assistant', message: { content: [{ type: 'tool_use', name: 'Bash' }] } })}
      case $n in ${cases.join('\n')} esac`,
    );
    return (flags: string[] = [], step = {}) =>
      work(['--once', '--agent', 'claude', ...flags], undefined, step);
  }

  return {
    ...stage,
    claude,
    starts: () => seen('starts').split('\n').filter(Boolean),
    files: (issue = 1) => filesOn(repo, branchOf(issue)),
    head: (issue = 1) => repo.head(`refs/heads/${branchOf(issue)}`),
    /** The comments on an issue, but for its status comment. */
    said: (issue = 1) =>
      repo
        .issue(issue)
        .comments.map(({ body }) => body)
        .filter((body) => !body.includes('<!-- issue-claims {')),
  };
}
