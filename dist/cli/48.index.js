export const id = 48;
export const ids = [48];
export const modules = {

/***/ 2048:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  ProcessTree: () => (/* binding */ ProcessTree),
  F: () => (/* binding */ exitCodeOf)
});

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(8474);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: external "node:process"
var external_node_process_ = __webpack_require__(1708);
;// CONCATENATED MODULE: ./.compiled/src/runner/tree-script.js
/**
 * A POSIX shell script that finds every process of one tree, and signals it. It is a script so that it can
 * outlive the supervisor: it then needs neither Node nor this package's files.
 *
 * Its arguments are an action (`pause`, `resume`, `stop` or `guard`), the signal and the grace in seconds of a
 * stop, the tree's variable and limit, and the root's ID and start time. `guard` reads the last two from its
 * input, and stops the tree if the input then ends with no further line, as it does when the supervisor dies.
 *
 * A process is in the tree if it is no older than the root, and it is in the root's session or group, has
 * inherited the tree's variable or limit, was found before, or descends from one that is in the tree.
 */
const TREE_SCRIPT = String.raw `
action=$1 signal=$2 grace=$3 variable=$4 limit=$5 root=$6 born=$7
if [ "$action" = guard ]; then
  read -r root born || exit 0
  read -r _ && exit 0
fi
leader=$root known=

# Prints the ID, parent, group, session and start time of each living process, then the ID of each marked one.
survey() {
  if [ -r /proc/self/stat ]; then
    young=$(grep -asH '' /proc/[0-9]*/stat | awk -v born="$born" '
      { split($0, path, "/") }
      sub(/.*\) /, "") && ($1 != "Z" || $18 > 1) && $20 >= born + 0 { print path[3], $2, $3, $4, $20 }')
    echo "$young"
    files=$(echo "$young" | awk 'NF { print "/proc/" $1 "/environ", "/proc/" $1 "/limits" }')
    grep -alsE -e "$variable=1" -e "^Max file locks +$limit " /dev/null $files | awk -F/ '{ print $3 }'
  else
    ps -A -o pid= -o ppid= -o pgid= -o state= | awk '$4 !~ /^Z/ { print $1, $2, $3, $3, 0 }'
    ps -A -E -ww -o pid= -o command= | awk -v name="$variable" 'index($0, name "=1") { print $1 }'
  fi
}

# Sets "targets" to what kill must be given, and fails if the tree has ended. The root's group comes first and
# as a whole, so that no parent sees its child die before it is signalled itself. Once the root's session is
# empty, its ID can go to a stranger, so it is forgotten.
find_tree() {
  found=$(survey | awk -v leader="$leader" -v known=" $known " '
    BEGIN { led = "none" }
    NF == 1 { member[$1] = 1 }
    NF == 5 {
      parent[$1] = $2; group[$1] = $3; name[$1] = $1 "@" $5
      if ($4 == leader) { member[$1] = 1; led = leader }
      if (index(known, " " name[$1] " ")) member[$1] = 1
    }
    END {
      do {
        grew = 0
        for (id in parent) if (!(id in member) && (parent[id] in member)) { member[id] = 1; grew = 1 }
      } while (grew)
      for (id in parent) if (id in member) {
        names = names " " name[id]
        if (group[id] == leader) whole = "-" leader; else others = others " " id
      }
      print led ":" names ":" whole others
    }') || { kill -s 0 -- "-$root" && found="$root::-$root"; }
  IFS=: read -r leader known targets <<END
$found
END
  [ -n "$targets" ]
}

case $action in
pause)
  # A process can fork between being found and being paused.
  for _ in 1 2; do find_tree && kill -s STOP -- $targets; done
  exit 0 ;;
resume)
  find_tree && kill -s CONT -- $targets
  exit 0 ;;
esac

find_tree || exit 0
kill -s "$signal" -- $targets
kill -s CONT -- $targets
sleep "$grace" &
timer=$!
while kill -s 0 $timer; do
  find_tree || { kill -s 0 $timer && kill $timer; exit 0; }
  sleep 0.1
done
for _ in 1 2 3 4 5 6 7 8 9 10; do
  find_tree || exit 0
  kill -s KILL -- $targets
  sleep 0.1
done
! find_tree
`;

;// CONCATENATED MODULE: ./.compiled/src/runner/process-tree.js







const GRACE_SECONDS = 10;
const WINDOWS = external_node_process_.platform === 'win32';
function exitCodeOf(signal) {
    return 128 + external_node_os_.constants.signals[signal];
}
/** A file of Linux's `/proc`, or nothing elsewhere. */
function procFile(path) {
    try {
        return (0,external_node_fs_.readFileSync)(`/proc/${path}`, 'utf8');
    }
    catch {
        return '';
    }
}
/**
 * Starts a child with a number as its soft limit on file locks, which Linux no longer enforces. Every
 * descendant inherits it and shows it in `/proc`, even one that has cleared its environment and left its
 * session. Node cannot set a child's limits, so this process takes the limit for the moment of the start.
 */
function withLimit(limit, start) {
    const [, usual] = /^Max file locks +(\w+)/m.exec(procFile('self/limits')) ?? [];
    const set = (soft) => (0,external_node_child_process_.spawnSync)('prlimit', [`--pid=${external_node_process_.pid}`, `--locks=${soft}:`], { stdio: 'ignore' }).status === 0;
    if (usual === undefined || !set(limit))
        return start();
    try {
        return start();
    }
    finally {
        set(usual);
    }
}
/** For when no process can be started to stop a tree, as after a fork bomb. It is false, since it may miss some. */
function killGroup(pid) {
    try {
        external_node_process_.kill(WINDOWS ? pid : -pid, 'SIGKILL');
    }
    catch {
        // The group has ended already.
    }
    return false;
}
const living = new Set();
/** Ctrl-Z reaches only this process. A command that went on alone would have nothing to watch its claim. */
function suspend() {
    const working = [...living].filter((tree) => !tree.paused);
    for (const tree of working)
        tree.pause();
    external_node_process_.kill(external_node_process_.pid, 'SIGSTOP');
    for (const tree of working)
        tree.resume();
}
/** A command and all that it starts, wherever that goes. Windows has no shell to find them, so there it uses `taskkill`. */
class ProcessTree {
    options;
    ended;
    paused = false;
    /** The number by which the tree's processes are known. It is far above any limit that someone would set. */
    mark = (0,external_node_crypto_.randomInt)(2 ** 40, 2 ** 48 - 1);
    /** Each tree has a variable of its own, so that a tree inside another belongs to both. */
    variable = `ISSUE_CLAIMS_TREE_${this.mark}`;
    /** The command's process ID and start time, until its tree has ended. */
    root;
    stopping = [];
    constructor(argv, options) {
        this.options = options;
        this.ended = this.supervise(argv);
    }
    stop(signal = 'SIGTERM') {
        if (!this.root)
            return;
        const [pid] = this.root;
        const stopper = WINDOWS
            ? (0,external_node_child_process_.spawn)('taskkill', ['/T', '/F', '/PID', pid], { stdio: 'ignore' })
            : (0,external_node_child_process_.spawn)('/bin/sh', this.script('stop', signal), { detached: true, stdio: 'ignore' });
        this.stopping.push((0,external_node_events_.once)(stopper, 'exit').then(([code]) => code === 0, () => killGroup(Number(pid))));
    }
    pause() {
        this.freeze(true);
    }
    resume() {
        this.freeze(false);
    }
    freeze(paused) {
        this.paused = paused;
        if (this.root && !WINDOWS)
            (0,external_node_child_process_.spawnSync)('/bin/sh', this.script(paused ? 'pause' : 'resume'), { stdio: 'ignore' });
    }
    script(action, signal = 'SIGTERM') {
        const { graceSeconds = GRACE_SECONDS } = this.options;
        const marks = [this.variable, String(this.mark), ...(this.root ?? [])];
        return [
            '-c',
            TREE_SCRIPT,
            'issue-claims',
            action,
            signal.slice('SIG'.length),
            String(graceSeconds),
            ...marks,
        ];
    }
    /** Without the guard, an agent would outlive a killed supervisor, and still be at work when its claim was swept. */
    startGuard() {
        const guard = (0,external_node_child_process_.spawn)('/bin/sh', this.script('guard'), {
            detached: true,
            stdio: ['pipe', 'ignore', 'ignore'],
        });
        return guard.on('error', () => undefined).stdin.on('error', () => undefined);
    }
    async supervise([command = '', ...args]) {
        const { log, env = external_node_process_.env, stdio, shell, cwd } = this.options;
        const guard = WINDOWS ? undefined : this.startGuard();
        if (!WINDOWS && living.size === 0)
            external_node_process_.on('SIGTSTP', suspend);
        living.add(this);
        try {
            const child = withLimit(this.mark, () => {
                const started = (0,external_node_child_process_.spawn)(command, args, {
                    env: { ...env, [this.variable]: '1' },
                    stdio,
                    shell,
                    cwd,
                    detached: !WINDOWS,
                });
                if (started.pid === undefined)
                    return started;
                // The start time is the twentieth field after the name, which may itself hold spaces.
                const born = procFile(`${started.pid}/stat`).replace(/.*\) /s, '').split(' ')[19];
                this.root = [String(started.pid), born ?? '0'];
                guard?.write(`${this.root.join(' ')}\n`);
                return started;
            });
            const [code, signal] = (await (0,external_node_events_.once)(child, 'exit'));
            // Whatever the command left running would go on working after the claim is given back.
            if (WINDOWS)
                this.root = undefined;
            else
                this.stop();
            let gone = true;
            for (const stopped of this.stopping)
                gone = await stopped;
            if (!gone && !WINDOWS)
                log.warn('Some of what the command started could not be stopped, and may still be running.');
            return signal ? exitCodeOf(signal) : (code ?? 1);
        }
        finally {
            living.delete(this);
            if (living.size === 0)
                external_node_process_.off('SIGTSTP', suspend);
            guard?.end(this.root ? '\n' : '');
            this.root = undefined;
        }
    }
}


/***/ })

};
