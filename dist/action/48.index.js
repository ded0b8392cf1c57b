export const id=48;export const ids=[48];export const modules={2048:(function(e,t,i){i.d(t,{ProcessTree:()=>ProcessTree,LK:()=>g,FO:()=>h,e0:()=>f,AJ:()=>$});var s=i(1421);var n=i(7598);var r=i(8474);var o=i(3024);var a=i(8161);var d=i(1708);const l=String.raw`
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
`;const c=10;const p=d.platform==="win32";function f(){return(0,n.randomInt)(2**40,2**48-1)}function u(e){return`ISSUE_CLAIMS_TREE_${e}`}function $(e){const t=["-c",l,"issue-claims","find","","",u(e),String(e),"none","0"];return!p&&(0,s.spawnSync)("/bin/sh",t,{stdio:"ignore"}).status!==1}function h(e){return 128+a.constants.signals[e]}function m(e){try{return(0,o.readFileSync)(`/proc/${e}`,"utf8")}catch{return""}}function g(e,{evenIfEnded:t=false}={}){const i=m(`${e}/stat`).replace(/.*\) /s,"").split(" ");return i[0]==="Z"&&!t?void 0:i[19]}function w(e,t){const[,i]=/^Max file locks +(\w+)/m.exec(m("self/limits"))??[];const n=e=>(0,s.spawnSync)("prlimit",[`--pid=${d.pid}`,`--locks=${e}:`],{stdio:"ignore"}).status===0;if(i===void 0||!n(e))return t();try{return t()}finally{n(i)}}function k(e){try{d.kill(p?e:-e,"SIGKILL")}catch{}return false}const v=new Set;function b(){const e=[...v].filter(e=>!e.paused);for(const t of e)t.pause();d.kill(d.pid,"SIGSTOP");for(const t of e)t.resume()}class ProcessTree{options;ended;paused=false;mark;root;stopping=[];constructor(e,t){this.options=t;this.mark=t.mark??f();this.ended=this.supervise(e)}stop(e="SIGTERM"){if(!this.root)return;const[t]=this.root;const i=p?(0,s.spawn)("taskkill",["/T","/F","/PID",t],{stdio:"ignore"}):(0,s.spawn)("/bin/sh",this.script("stop",e),{detached:true,stdio:"ignore"});this.stopping.push((0,r.once)(i,"exit").then(([e])=>e===0,()=>k(Number(t))))}pause(){this.freeze(true)}resume(){this.freeze(false)}freeze(e){this.paused=e;if(this.root&&!p)(0,s.spawnSync)("/bin/sh",this.script(e?"pause":"resume"),{stdio:"ignore"})}script(e,t="SIGTERM"){const{graceSeconds:i=c}=this.options;const s=[u(this.mark),String(this.mark),...this.root??[]];return["-c",l,"issue-claims",e,t.slice("SIG".length),String(i),...s]}startGuard(){const e=(0,s.spawn)("/bin/sh",this.script("guard"),{detached:true,stdio:["pipe","ignore","ignore"]});return e.on("error",()=>{}).stdin.on("error",()=>{})}async supervise([e="",...t]){const{log:i,env:n=d.env,stdio:o,shell:a,cwd:l}=this.options;const c=p?void 0:this.startGuard();if(!p&&v.size===0)d.on("SIGTSTP",b);v.add(this);try{const d=w(this.mark,()=>{const i=(0,s.spawn)(e,t,{env:{...n,[u(this.mark)]:"1"},stdio:o,shell:a,cwd:l,detached:!p});if(i.pid===void 0)return i;this.root=[String(i.pid),g(i.pid,{evenIfEnded:true})??"0"];c?.write(`${this.root.join(" ")}\n`);return i});const[f,$]=await(0,r.once)(d,"exit");if(p)this.root=void 0;else this.stop();let m=true;for(const e of this.stopping)m=await e;if(!m&&!p)i.warn("Some of what the command started could not be stopped, and may still be running.");return $?h($):f??1}finally{v.delete(this);if(v.size===0)d.off("SIGTSTP",b);c?.end(this.root?"\n":"");this.root=void 0}}}})};