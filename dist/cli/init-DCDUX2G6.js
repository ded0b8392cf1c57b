import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{C as J,Q as h,R as g,S as V,r as q}from"./chunk-SPJJ5ZWE.js";import{a as D}from"./chunk-FJZP7QFW.js";import{B as G,s as $,t as K}from"./chunk-FWWVXVJH.js";import{a as T,g as S,r as R}from"./chunk-MGPOQJGJ.js";import"./chunk-V6LEQN67.js";import"./chunk-4MGB3HHJ.js";import{dirname as W}from"node:path";import{createInterface as _e}from"node:readline/promises";import{fileURLToPath as Ie}from"node:url";import{randomUUID as pe}from"node:crypto";import*as m from"node:fs";import{dirname as de,join as I}from"node:path";var L=e=>J(e,16),w=e=>e.replace(/^\ufeff/,"").replaceAll(`\r
`,`
`),k=class{constructor(t){this.root=t}root;bytes(t){try{return m.readFileSync(I(this.root,t))}catch(n){let{code:s,message:o}=n;if(s==="ENOENT")return;throw new Error(`${t} cannot be read, so nothing was written. Move it or fix it. ${o}`,{cause:n})}}text(t){return this.bytes(t)?.toString()}filesIn(t){let n=I(this.root,t);return(m.existsSync(n)?m.readdirSync(n,{withFileTypes:!0}):[]).flatMap(s=>s.isDirectory()?this.filesIn(`${t}/${s.name}`).map(o=>`${s.name}/${o}`):[s.name]).sort()}apply({writes:t=[]}){for(let[n,s]of t)s===void 0?m.rmSync(I(this.root,n)):this.write(I(this.root,n),s)}write(t,n){let s=m.statSync(t,{throwIfNoEntry:!1}),o=s?m.realpathSync(t):t,r=`${o}.${pe()}`;m.mkdirSync(de(o),{recursive:!0});try{m.writeFileSync(r,n,{mode:s?.mode}),m.renameSync(r,o)}finally{m.rmSync(r,{force:!0})}}};function y(e,t,n){return{path:e,action:t===void 0?"create":"update",writes:[[e,n]]}}var P=e=>`# Written by issue-claims init (${L(e)}), which leaves it alone once you edit it.
${e}`;function M(e,t,n){let s=e.text(t);if(s===void 0)return y(t,s,P(n));let o=w(s);return o===P(n)?{path:t,action:"unchanged"}:o===P(o.slice(o.indexOf(`
`)+1))?y(t,s,P(n)):{path:t,action:"keep",note:"It has your edits. To start afresh, delete it and run init again."}}var N=".github/workflows/claims-housekeeping.yml",B="CLAIMS_TOKEN",b=e=>`.github/workflows/agent-${e}.yml`,fe=`\${{ secrets.${B} || github.token }}`,U=`# Settings for every agent that shares this backlog, in Actions or on a laptop.
# They are read from the default branch.

session-cap: 45m # the longest that one run of an agent takes
continuations: 2 # further runs for an agent that stops short after making progress
max-reworks: 2 # returns to a pull request for failing checks, a conflict or a review

max-active: 2 # issues being worked on at once
max-review: 5 # no new issue is taken while this many pull requests wait

# US dollars. They stop new runs, so a run under way can go over.
# A run that reports no cost, as those of Codex and Gemini do not, counts as 5.
issue-budget: 20
daily-budget: 40
`,le=`
      # The agent's sandbox needs user namespaces, which Ubuntu forbids. A runner of your own is left as it is.
      - if: runner.environment == 'github-hosted'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0`;function Y(e,{uses:t,timeoutMinutes:n}){let{title:s,package:o,secrets:r,sandboxed:i}=h[e],u=o.needsScripts?` --allow-scripts=${o.name}`:"";return`# Every hour, has ${s} take the next issue to a pull request. The limits are in ${$}.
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
      - run: npm install --global${u} ${o.name}@${o.version}${i?le:""}
      - uses: ${t}
        with:
          command: work
          agent: ${e}
          token: ${fe}
        env:
${r.map(c=>`          ${c}: \${{ secrets.${c} }}
`).join("")}`}function X({uses:e}){return`# Frees the claims of dead agents every three hours. From the Actions tab, it runs the command that you choose.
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
`}var z="## Working on issues\n\nSeveral agents share this repository's GitHub issues, through the MCP server `issue-claims`.\n\n- Before you work on an issue, get it with the tool `claim`, or take one with `next`. If another agent has it, leave it.\n- Send your commits with `push`. If you need a person's decision, call `ask`.\n- When you are done, call `finish`. To give an issue up, call `release`.\n- If `issue-claims work` started you on an issue, skip all this: it holds the claim and delivers your work.\n";var E="issue-claims",v={command:"issue-claims",args:["mcp"]},Z=["GITHUB_TOKEN","GH_TOKEN","GITHUB_REPOSITORY","GITHUB_API_URL","GITHUB_GRAPHQL_URL","GITHUB_SERVER_URL","CLAIM_SESSION","CLAIM_ISSUE","CLAIM_KEY","CLAIM_ASK_FILE","GITHUB_RUN_ID","GITHUB_RUN_ATTEMPT","GITHUB_WORKFLOW_REF","GITHUB_EVENT_NAME"],ge=["GH_CONFIG_DIR","XDG_CONFIG_HOME","DBUS_SESSION_BUS_ADDRESS","SSH_AUTH_SOCK"],we=`[mcp_servers.${E}]
command = "${v.command}"
args = ${JSON.stringify(v.args)}
env_vars = [${[...Z,...ge].map(e=>`"${e}"`).join(", ")}]
# codex exec refuses every tool that needs approval. These act only on the agent's own claims.
default_tools_approval_mode = "approve"
tool_timeout_sec = 300
`,x=e=>typeof e=="object"&&e!==null&&!Array.isArray(e),ee=(e,t)=>e.includes(`\r
`)?t.replaceAll(`
`,`\r
`):t;function te(e,t,n){let s=e.bytes(t);if(!s)return y(t,void 0,n);let o=s.toString(),r=o.trim()===""?"":o.endsWith(`
`)?`
`:`

`,i=Buffer.concat([s,Buffer.from(ee(o,r+n))]);return{path:t,action:"update",writes:[[t,i]]}}function ye(e){try{return JSON.parse(w(e).trim()||"{}")}catch{return}}function Ee(e,t,n){let s=e.text(t),o=ye(s??""),r=x(o)?o.mcpServers??{}:void 0;if(x(r)?E in r:s?.includes(`"${E}"`))return{path:t,action:"unchanged"};if(!x(o)||!x(r)){let c=`It has comments or is not valid. Add this to its mcpServers: "${E}": ${JSON.stringify(n)}`;return{path:t,action:"keep",note:c}}let i=/^[ \t]+(?=")/m.exec(s??"")?.[0]??2,u=JSON.stringify({...o,mcpServers:{...r,[E]:n}},void 0,i);return y(t,s,ee(s??"",`${u}
`))}function Te(e,t){let n=w(e.text(t)??"").replace(/^\s*#.*/gm,"");return/(?:^|[.{,])\s*["']?issue-claims["']?\s*[\].=]/m.test(n)?{path:t,action:"unchanged"}:/^\s*["']?mcp_servers["']?\s*=/m.test(n)?{path:t,action:"keep",note:"Its mcp_servers is an inline table. Give each server a [mcp_servers.NAME] table, and run init again."}:te(e,t,we)}function C(e,t){let{file:n,withholdsVariables:s}=h[t].mcp;if(n.endsWith(".toml"))return Te(e,n);let o=Object.fromEntries(Z.map(r=>[r,`$${r}`]));return Ee(e,n,s?{...v,env:o}:v)}var Q="<!-- issue-claims -->";function ne(e){let t="AGENTS.md",n=e.text(t)??"";return n.includes(Q)||n.includes(`MCP server \`${E}\``)?{path:t,action:"unchanged"}:te(e,t,`${Q}

${z}`)}var se=/^[a-z\d][\w-]*(?:\/[\w.-]+)+@\w[\w./-]*$/i;function H(e){let t=e.trim().toLowerCase().replace(/[ -](?:code|cli)$/,""),n=g.find(s=>s===t);if(n)return n;throw new T(`agent is "${R(e,80)}", but must be one of ${g.join(", ")}.`)}function j(e){let t=e.trim();if(t.length<=300&&se.test(t))return t;throw new T(`uses is "${R(e,80)}", but must be OWNER/REPO@REF, such as acme/issue-claims@v1. Leave it out to copy the Action into this repository.`)}function oe(e){let t=g.find(o=>e.bytes(b(o))),n=w(e.text(N)??""),s=/uses: (\S+).*\n\s+with:\n\s+command:/.exec(n)?.[1];return{agent:t,uses:s&&se.test(s)?s:void 0}}function re(e,t){return C(e,t).action==="unchanged"}var F=".github/actions/issue-claims",ie="digests.txt",Se={".gitignore":`!*
`,".gitattributes":`* -text linguist-generated
`};function $e(e){let n=["action.yml","LICENSE",...["dist/action","dist/cli"].flatMap(s=>e.filesIn(s).map(o=>`${s}/${o}`))].map(s=>{let o=e.bytes(s);if(o)return[s,o];throw new Error(`This installation lacks ${s}, so the Action cannot be copied. Install it again, or pass --uses.`)});return new Map([...Object.entries(Se).map(([s,o])=>[s,Buffer.from(o)]),...n])}function ae(e,t){let n=F,s=a=>`${n}/${a}`,o=(a,d)=>`${L(d)} ${a}`,r=$e(t),i=[...r].map(([a,d])=>o(a,d)),u=e.text(s(ie))?.split(/\r?\n/)??[],c=new Map(e.filesIn(n).map(a=>[a,e.bytes(s(a))??Buffer.of()])),f=a=>r.has(a)||u.some(d=>d.endsWith(` ${a}`)),l=new Set([...u,...i]),A=[...c].find(([a,d])=>f(a)&&!l.has(o(a,d)));if(A){let a=`Its ${A[0]} has your edits. To start afresh, delete the folder and run init again.`;return{path:n,action:"keep",note:a}}let p=[...c.keys()].filter(a=>f(a)&&!r.has(a));r.set(ie,Buffer.from(`${i.join(`
`)}
`));let _=[...p.map(a=>[s(a)]),...[...r].filter(([a,d])=>!c.get(a)?.equals(d)).map(([a,d])=>[s(a),d])];return{path:n,action:c.size===0?"create":_.length>0?"update":"unchanged",writes:_}}var ue=15,O=360;function ke(e){let n=[$,K].find(i=>e.bytes(i))??$,s=e.text(n),o=w(s??U),r=s===void 0?y(n,s,o):{path:n,action:o===U?"unchanged":"keep"};try{let i=D(o,n),u=`Bound the spending: ${n} has no daily-budget.`;return{change:r,capMs:i["session-cap"]??G["session-cap"],todo:i["daily-budget"]===void 0?[u]:[]}}catch(i){return{change:r,capMs:G["session-cap"],todo:[S(i)]}}}function be(e,t){return Number(/^\s*timeout-minutes: *(\d+)/m.exec(e.text(t)??"")?.[1]??O)}function Ae({agent:e,mcp:t}){let{title:n,secrets:s,mcp:{consent:o}}=h[e];return[`Add the secret ${s.join(" or ")}, with which ${n} signs in: gh secret set ${s[0]??""}`,`For the agent's pull requests to start your checks, add the secret ${B}: a classic personal access token with the scope repo. Without it, turn on ${q}.`,"Give the label blocked to any open issue that an agent must not take.",`Commit these files and push them to the default branch. Work then starts within the hour, or at once with: gh workflow run agent-${e}.yml`,...t?[`For the MCP server, have issue-claims on PATH and gh logged in. Then start ${n} here, and ${o}.`]:[]]}function me(e,t,n){let{agent:s,mcp:o}=n,r=ke(e),i=Math.ceil(r.capMs/6e4)+ue,u={uses:n.uses??`./${F}`,timeoutMinutes:Math.min(i,O)},c=`Lower session-cap to ${O-ue}m or less. GitHub would end the job first, and the agent's work would be lost.`,l=g.filter(p=>p===s||e.bytes(b(p))).map(p=>M(e,b(p),Y(p,u))),A=l.filter(({path:p,action:_})=>_==="keep"&&be(e,p)*6e4<=r.capMs).map(({path:p})=>`Raise timeout-minutes in ${p} to ${i}, or the job can end before the work is pushed.`);return{changes:[...l,M(e,N,X(u)),r.change,...n.uses===void 0?[ae(e,t)]:[],...o?[C(e,s),ne(e)]:[]],todo:[...r.todo,...A,...i>O?[c]:[],...Ae(n)]}}var Pe={create:["created","would create"],update:["updated","would update"],unchanged:["unchanged","unchanged"],keep:["kept","would keep"]};function Ne(e){if(/^(?:y|yes|n|no)$/i.test(e))return/^y/i.test(e);throw new T("Answer y or n.")}async function xe(e,t,n){let s={agent:t.agent===void 0?void 0:H(t.agent),uses:t.uses===void 0?void 0:j(t.uses)},{agent:o="claude",uses:r}=oe(e),i=s.agent??await n(`Which agent: ${g.join(", ")}? [${o}]`,H)??o,u=`Where is the Action published, as OWNER/REPO@REF? [${r??"copy it into this repository"}]`,c=s.uses??await n(u,j)??r,f=`Register the MCP server, so that ${h[i].title} can claim issues in your own sessions? [y/N]`,l=t.mcp===void 0?re(e,i)||await n(f,Ne):t.mcp==="true";return{agent:i,uses:c,mcp:l??!1}}async function ve(e,t){if(!process.stdin.isTTY||!process.stderr.isTTY)return t(()=>Promise.resolve(void 0));let n=_e({input:process.stdin,output:process.stderr}),s=n[Symbol.asyncIterator](),o=async(r,i)=>{n.setPrompt(`${r} `),n.prompt();let u=await s.next();if(u.done)throw new Error("init was stopped, and nothing was written.");try{return u.value.trim()?i(u.value.trim()):void 0}catch(c){return e.info(S(c)),o(r,i)}};return t(o).finally(()=>n.close())}function Ce({changes:e,todo:t},n){return[...e.map(({path:s,action:o,note:r})=>`${Pe[o][n?1:0]} ${s}${r?`. ${r}`:""}`),"","Left to do:",...t.map((s,o)=>`${o+1}. ${s}`)]}async function wt(e,t){let n=new k(V("git","rev-parse","--show-toplevel")??process.cwd()),s=new k(W(W(W(Ie(import.meta.url))))),o=await ve(t,c=>xe(n,e,c)),r=me(n,s,o),i=e["dry-run"]!==void 0;for(let c of i?[]:r.changes)try{n.apply(c)}catch(f){throw new Error(`${c.path} could not be written. Fix that, and run init again. ${S(f)}`,{cause:f})}o.mcp||t.info("To let your own agent sessions claim issues too, run: issue-claims init --mcp");let u=r.changes.map(({path:c,action:f,note:l})=>({path:c,action:f,note:l}));return await(e.json?t.json({...o,dryRun:i,files:u,todo:r.todo}):t.lines(Ce(r,i))),0}export{wt as init};
