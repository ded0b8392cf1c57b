/**
 * A POSIX shell script that finds every process of one tree, and signals it. It is a script so that it can
 * outlive the supervisor: it then needs neither Node nor this package's files.
 *
 * Its arguments are an action (`find`, `pause`, `resume`, `stop` or `guard`), the signal and the grace in seconds of a
 * stop, the programs that get SIGINT in its place, the tree's variable and limit, and the root's ID and start time. `guard` reads the last two from its
 * input, and stops the tree if the input then ends with no further line, as it does when the supervisor dies.
 *
 * A process is in the tree if it is no older than the root, and it is in the root's session or group, has
 * inherited the tree's variable or limit, was found before, or descends from one that is in the tree.
 */
export const TREE_SCRIPT = String.raw`
action=$1 signal=$2 grace=$3 interrupted=$4 variable=$5 limit=$6 root=$7 born=$8
if [ "$action" = guard ]; then
  # The supervisor may die before it can name the root, which is then found by its marks.
  read -r root born || root=none born=0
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

# Whether any word of any command line in the tree names one of the programs that want SIGINT.
wants_interrupt() {
  for one in $known; do
    tr '\0' '\n' < "/proc/${'$'}{one%@*}/cmdline" || ps -o command= -p "${'$'}{one%@*}" | tr ' ' '\n'
  done | grep -qxE "(.*/)?($interrupted)(\.exe)?"
}

case $action in
find)
  find_tree
  exit ;;
pause)
  # A process can fork between being found and being paused.
  for _ in 1 2; do find_tree && kill -s STOP -- $targets; done
  exit 0 ;;
resume)
  find_tree && kill -s CONT -- $targets
  exit 0 ;;
esac

find_tree || exit 0
[ "$signal" != KILL ] && wants_interrupt && signal=INT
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
