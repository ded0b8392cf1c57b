import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{O as X,Q as h,R as g,ca as z,t as q,v as J}from"./chunk-YH75F5OR.js";import{a as Y}from"./chunk-ACBKL6UW.js";import{c as V}from"./chunk-GWGAZ6EN.js";import{C as L,s as $,t as D,v as G}from"./chunk-4GGYT3JJ.js";import{a as T,g as S,r as R}from"./chunk-HKHO3IAI.js";import"./chunk-RFZLPNMP.js";import"./chunk-4MGB3HHJ.js";import{dirname as K}from"node:path";import{createInterface as Pe}from"node:readline/promises";import{fileURLToPath as xe}from"node:url";import{randomUUID as fe}from"node:crypto";import*as m from"node:fs";import{dirname as he,join as _}from"node:path";var M=e=>X(e,16),w=e=>e.replace(/^\ufeff/,"").replaceAll(`\r
`,`
`),b=class{constructor(t){this.root=t}root;bytes(t){try{return m.readFileSync(_(this.root,t))}catch(n){let{code:s,message:o}=n;if(s==="ENOENT")return;throw new Error(`${t} cannot be read, so nothing was written. Move it or fix it. ${o}`,{cause:n})}}text(t){return this.bytes(t)?.toString()}filesIn(t){let n=_(this.root,t);return(m.existsSync(n)?m.readdirSync(n,{withFileTypes:!0}):[]).flatMap(s=>s.isDirectory()?this.filesIn(`${t}/${s.name}`).map(o=>`${s.name}/${o}`):[s.name]).sort()}apply({writes:t=[]}){for(let[n,s]of t)s===void 0?m.rmSync(_(this.root,n)):this.write(_(this.root,n),s)}write(t,n){let s=m.statSync(t,{throwIfNoEntry:!1}),o=s?m.realpathSync(t):t,r=`${o}.${fe()}`;m.mkdirSync(he(o),{recursive:!0});try{m.writeFileSync(r,n,{mode:s?.mode}),m.renameSync(r,o)}finally{m.rmSync(r,{force:!0})}}};function y(e,t,n){return{path:e,action:t===void 0?"create":"update",writes:[[e,n]]}}var N=e=>`# Written by issue-claims init (${M(e)}), which leaves it alone once you edit it.
${e}`;function B(e,t,n){let s=e.text(t);if(s===void 0)return y(t,s,N(n));let o=w(s);return o===N(n)?{path:t,action:"unchanged"}:o===N(o.slice(o.indexOf(`
`)+1))?y(t,s,N(n)):{path:t,action:"keep",note:"It has your edits. To start afresh, delete it and run init again."}}var P=".github/workflows/claims-housekeeping.yml",U="CLAIMS_TOKEN",k=e=>`.github/workflows/agent-${e}.yml`,ge=`\${{ secrets.${U} || github.token }}`,H=`# Settings for every agent that shares this backlog, in Actions or on a laptop.
# They are read from the default branch.

# Only issues with the label ${G} are worked on. To choose another, set: labels: [NAME]

session-cap: 45m # the longest that one run of an agent takes
continuations: 2 # further runs for an agent that stops short after making progress
max-reworks: 2 # returns to a pull request for failing checks, a conflict or a review

max-active: 2 # issues being worked on at once
max-review: 5 # no new issue is taken while this many pull requests wait

# US dollars. They stop new runs, so a run under way can go over.
# A run that reports no cost, as those of Codex and Gemini do not, counts as 5.
issue-budget: 20
daily-budget: 40
`,we=`
      # The agent's sandbox needs user namespaces, which Ubuntu forbids. A runner of your own is left as it is.
      - if: runner.environment == 'github-hosted'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0`;function Q(e,{uses:t,timeoutMinutes:n}){let{title:s,package:o,secrets:r,sandboxed:i}=h[e],u=o.needsScripts?` --allow-scripts=${o.name}`:"";return`# Every hour, has ${s} take the next issue labelled ${G} to a pull request. The limits are in ${$}.
name: Agent (${e})
on:
  schedule: [{ cron: '17 * * * *' }]
  workflow_dispatch: # how unfinished work gets its next run, so give it no required inputs
permissions:
  actions: write # see whether a holder's run is alive, and start the next run
  contents: write # the claims' records, and the agent's branch
  issues: write # the label and the status comment
  pull-requests: write
  checks: read # with statuses, to find the pull requests that need rework
  statuses: read
# There is no concurrency group: claims keep runs apart, and a group could cancel a run that work waits for.
jobs:
  work:
    runs-on: ubuntu-latest
    timeout-minutes: ${n} # keep it above session-cap, or the agent's work is lost before it is pushed
    steps:
      - uses: actions/checkout@v6
        with: { fetch-depth: 0, persist-credentials: false } # the agent must not find a token in the clone
      # Add steps here to install what your project's tests need.
      - run: npm install --global${u} ${o.name}@${o.version}${i?we:""}
      - uses: ${t}
        with:
          command: work
          agent: ${e}
          token: ${ge}
        env:
${r.map(c=>`          ${c}: \${{ secrets.${c} }}
`).join("")}`}function Z({uses:e}){return`# Frees the claims of dead agents every three hours. From the Actions tab, it runs the command that you choose.
name: Claims housekeeping
on:
  schedule: [{ cron: '47 */3 * * *' }]
  workflow_dispatch:
    inputs:
      command: { type: choice, default: report, options: [report, sweep, pause, resume, retry, release] }
      issue: { description: 'Issue, for retry and release' }
      reason: { description: 'Reason, for pause, retry and release' }
      force: { type: boolean, description: 'Release even if its agent is alive' }
permissions: { actions: write, contents: write, issues: write, pull-requests: read }
jobs:
  housekeeping:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:${e.startsWith("./")?`
      - uses: actions/checkout@v6`:""}
      - uses: ${e}
        with:
          command: \${{ inputs.command || 'sweep' }}
          issue: \${{ inputs.issue }}
          reason: \${{ inputs.reason }}
          force: \${{ inputs.force }}
`}var ee="## Working on issues\n\nSeveral agents share this repository's GitHub issues, through the MCP server `issue-claims`.\n\n- Before you work on an issue, get it with the tool `claim`, or take one with `next`. If another agent has it, leave it.\n- Send your commits with `push`. If you need a person's decision, call `ask`.\n- When you are done, call `finish`. To give an issue up, call `release`.\n- If `issue-claims work` started you on an issue, skip all this: it holds the claim and delivers your work.\n";var E="issue-claims",v={command:"issue-claims",args:["mcp"]},ne=["GITHUB_TOKEN","GH_TOKEN","GITHUB_REPOSITORY","GITHUB_API_URL","GITHUB_GRAPHQL_URL","GITHUB_SERVER_URL","CLAIM_SESSION","CLAIM_ISSUE","CLAIM_KEY","CLAIM_ASK_FILE","CLAIM_FINISH_FILE","CLAIM_AGENT_SINCE","GITHUB_RUN_ID","GITHUB_RUN_ATTEMPT","GITHUB_WORKFLOW_REF","GITHUB_EVENT_NAME"],Ee=["GH_CONFIG_DIR","XDG_CONFIG_HOME","DBUS_SESSION_BUS_ADDRESS","SSH_AUTH_SOCK"],Te=`[mcp_servers.${E}]
command = "${v.command}"
args = ${JSON.stringify(v.args)}
env_vars = [${[...ne,...Ee].map(e=>`"${e}"`).join(", ")}]
# codex exec refuses every tool that needs approval. These act only on the agent's own claims.
default_tools_approval_mode = "approve"
tool_timeout_sec = 300
`,x=e=>typeof e=="object"&&e!==null&&!Array.isArray(e),se=(e,t)=>e.includes(`\r
`)?t.replaceAll(`
`,`\r
`):t;function oe(e,t,n){let s=e.bytes(t);if(!s)return y(t,void 0,n);let o=s.toString(),r=o.trim()===""?"":o.endsWith(`
`)?`
`:`

`,i=Buffer.concat([s,Buffer.from(se(o,r+n))]);return{path:t,action:"update",writes:[[t,i]]}}function Se(e){try{return JSON.parse(w(e).trim()||"{}")}catch{return}}function $e(e,t,n){let s=e.text(t),o=Se(s??""),r=x(o)?o.mcpServers??{}:void 0;if(x(r)?E in r:s?.includes(`"${E}"`))return{path:t,action:"unchanged"};if(!x(o)||!x(r)){let c=`It has comments or is not valid. Add this to its mcpServers: "${E}": ${JSON.stringify(n)}`;return{path:t,action:"keep",note:c}}let i=/^[ \t]+(?=")/m.exec(s??"")?.[0]??2,u=JSON.stringify({...o,mcpServers:{...r,[E]:n}},void 0,i);return y(t,s,se(s??"",`${u}
`))}function be(e,t){let n=w(e.text(t)??"").replace(/^\s*#.*/gm,"");return/(?:^|[.{,])\s*["']?issue-claims["']?\s*[\].=]/m.test(n)?{path:t,action:"unchanged"}:/^\s*["']?mcp_servers["']?\s*=/m.test(n)?{path:t,action:"keep",note:"Its mcp_servers is an inline table. Give each server a [mcp_servers.NAME] table, and run init again."}:oe(e,t,Te)}function C(e,t){let{file:n,withholdsVariables:s}=h[t].mcp;if(n.endsWith(".toml"))return be(e,n);let o=Object.fromEntries(ne.map(r=>[r,`$${r}`]));return $e(e,n,s?{...v,env:o}:v)}var te="<!-- issue-claims -->";function re(e){let t="AGENTS.md",n=e.text(t)??"";return n.includes(te)||n.includes(`MCP server \`${E}\``)?{path:t,action:"unchanged"}:oe(e,t,`${te}

${ee}`)}var ie=/^[a-z\d][\w-]*(?:\/[\w.-]+)+@\w[\w./-]*$/i;function j(e){let t=e.trim().toLowerCase().replace(/[ -](?:code|cli)$/,""),n=g.find(s=>s===t);if(n)return n;throw new T(`agent is "${R(e,80)}", but must be one of ${g.join(", ")}.`)}function F(e){let t=e.trim();if(t.length<=300&&ie.test(t))return t;throw new T(`uses is "${R(e,80)}", but must be OWNER/REPO@REF, such as acme/issue-claims@v1. Leave it out to copy the Action into this repository.`)}function ae(e){let t=g.find(o=>e.bytes(k(o))),n=w(e.text(P)??""),s=/uses: (\S+).*\n\s+with:\n\s+command:/.exec(n)?.[1];return{agent:t,uses:s&&ie.test(s)?s:void 0}}function ce(e,t){return C(e,t).action==="unchanged"}var W=".github/actions/issue-claims",ue="digests.txt",ke={".gitignore":`!*
`,".gitattributes":`* -text linguist-generated
`};function Ie(e){let n=["action.yml","LICENSE",...["dist/action","dist/cli"].flatMap(s=>e.filesIn(s).map(o=>`${s}/${o}`))].map(s=>{let o=e.bytes(s);if(o)return[s,o];throw new Error(`This installation lacks ${s}, so the Action cannot be copied. Install it again, or pass --uses.`)});return new Map([...Object.entries(ke).map(([s,o])=>[s,Buffer.from(o)]),...n])}function me(e,t){let n=W,s=a=>`${n}/${a}`,o=(a,p)=>`${M(p)} ${a}`,r=Ie(t),i=[...r].map(([a,p])=>o(a,p)),u=e.text(s(ue))?.split(/\r?\n/)??[],c=new Map(e.filesIn(n).map(a=>[a,e.bytes(s(a))??Buffer.of()])),d=a=>r.has(a)||u.some(p=>p.endsWith(` ${a}`)),f=new Set([...u,...i]),I=[...c].find(([a,p])=>d(a)&&!f.has(o(a,p)));if(I){let a=`Its ${I[0]} has your edits. To start afresh, delete the folder and run init again.`;return{path:n,action:"keep",note:a}}let l=[...c.keys()].filter(a=>d(a)&&!r.has(a));r.set(ue,Buffer.from(`${i.join(`
`)}
`));let A=[...l.map(a=>[s(a)]),...[...r].filter(([a,p])=>!c.get(a)?.equals(p)).map(([a,p])=>[s(a),p])];return{path:n,action:c.size===0?"create":A.length>0?"update":"unchanged",writes:A}}var pe=15,O=360;function Ae(e){let n=[$,D].find(i=>e.bytes(i))??$,s=e.text(n),o=w(s??H),r=s===void 0?y(n,s,o):{path:n,action:o===H?"unchanged":"keep"};try{let i=Y(o,n),u=`Bound the spending: ${n} has no daily-budget.`;return{change:r,capMs:i["session-cap"]??L["session-cap"],labels:i.labels??[],todo:i["daily-budget"]===void 0?[u]:[]}}catch(i){return{change:r,capMs:L["session-cap"],labels:[],todo:[S(i)]}}}function _e(e,t){return Number(/^\s*timeout-minutes: *(\d+)/m.exec(e.text(t)??"")?.[1]??O)}function Ne({agent:e,mcp:t},n){let{title:s,secrets:o,mcp:{consent:r}}=h[e];return[`Add the secret ${o.join(" or ")}, with which ${s} signs in: gh secret set ${o[0]??""}`,`For the agent's pull requests to start your checks, add the secret ${U}: a classic personal access token with the scope repo. Without it, turn on ${V}.`,`Label each issue that an agent is to take. It takes no other: ${J(n)}`,`Commit these files and push them to the default branch. Work then starts within the hour, or at once with: gh workflow run agent-${e}.yml`,...t?[`For the MCP server, have issue-claims on PATH and gh logged in. Then start ${s} here, and ${r}.`]:[]]}function de(e,t,n){let{agent:s,mcp:o}=n,r=Ae(e),i=Math.ceil(r.capMs/6e4)+pe,u={uses:n.uses??`./${W}`,timeoutMinutes:Math.min(i,O)},c=`Lower session-cap to ${O-pe}m or less. GitHub would end the job first, and the agent's work would be lost.`,f=g.filter(l=>l===s||e.bytes(k(l))).map(l=>B(e,k(l),Q(l,u))),I=f.filter(({path:l,action:A})=>A==="keep"&&_e(e,l)*6e4<=r.capMs).map(({path:l})=>`Raise timeout-minutes in ${l} to ${i}, or the job can end before the work is pushed.`);return{changes:[...f,B(e,P,Z(u)),r.change,...n.uses===void 0?[me(e,t)]:[],...o?[C(e,s),re(e)]:[]],todo:[...r.todo,...I,...i>O?[c]:[],...Ne(n,q({labels:[],optIn:!0},r).labels)]}}var ve={create:["created","would create"],update:["updated","would update"],unchanged:["unchanged","unchanged"],keep:["kept","would keep"]};function Ce(e){if(/^(?:y|yes|n|no)$/i.test(e))return/^y/i.test(e);throw new T("Answer y or n.")}async function Oe(e,t,n){let s={agent:t.agent===void 0?void 0:j(t.agent),uses:t.uses===void 0?void 0:F(t.uses)},{agent:o="claude",uses:r}=ae(e),i=s.agent??await n(`Which agent: ${g.join(", ")}? [${o}]`,j)??o,u=`Where is the Action published, as OWNER/REPO@REF? [${r??"copy it into this repository"}]`,c=s.uses??await n(u,F)??r,d=`Register the MCP server, so that ${h[i].title} can claim issues in your own sessions? [y/N]`,f=t.mcp===void 0?ce(e,i)||await n(d,Ce):t.mcp==="true";return{agent:i,uses:c,mcp:f??!1}}async function Re(e,t){if(!process.stdin.isTTY||!process.stderr.isTTY)return t(()=>Promise.resolve(void 0));let n=Pe({input:process.stdin,output:process.stderr}),s=n[Symbol.asyncIterator](),o=async(r,i)=>{n.setPrompt(`${r} `),n.prompt();let u=await s.next();if(u.done)throw new Error("init was stopped, and nothing was written.");try{return u.value.trim()?i(u.value.trim()):void 0}catch(c){return e.info(S(c)),o(r,i)}};return t(o).finally(()=>n.close())}function Ge({changes:e,todo:t},n){return[...e.map(({path:s,action:o,note:r})=>`${ve[o][n?1:0]} ${s}${r?`. ${r}`:""}`),"","Left to do:",...t.map((s,o)=>`${o+1}. ${s}`)]}async function St(e,t){let n=new b(z("git","rev-parse","--show-toplevel")??process.cwd()),s=new b(K(K(K(xe(import.meta.url))))),o=await Re(t,c=>Oe(n,e,c)),r=de(n,s,o),i=e["dry-run"]!==void 0;for(let c of i?[]:r.changes)try{n.apply(c)}catch(d){throw new Error(`${c.path} could not be written. Fix that, and run init again. ${S(d)}`,{cause:d})}o.mcp||t.info("To let your own agent sessions claim issues too, run: issue-claims init --mcp");let u=r.changes.map(({path:c,action:d,note:f})=>({path:c,action:d,note:f}));return await(e.json?t.json({...o,dryRun:i,files:u,todo:r.todo}):t.lines(Ge(r,i))),0}export{St as init};
