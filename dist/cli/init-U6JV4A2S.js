import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{D as de,M as me,O as w,P as $,R as he,S as ge,T as M,U as fe,g as ue,ga as we,i as le,ia as $e}from"./chunk-3JPE36JA.js";import{a as pe}from"./chunk-GACE3U3X.js";import"./chunk-MPTAL5WS.js";import{C as X,a as ie,s as N,t as ae,u as V,v as ce}from"./chunk-4OFUEZ4U.js";import{B as re,a as y,g as A,s as Y}from"./chunk-QOYMKG5O.js";import"./chunk-OSH4YSKW.js";import"./chunk-4MGB3HHJ.js";import{dirname as lt}from"node:path";import{createInterface as pt}from"node:readline/promises";import*as d from"node:fs";import{dirname as Q,join as O}from"node:path";var T=e=>me(e,16),h=e=>e.replace(/^\ufeff/,"").replaceAll(`\r
`,`
`),H=e=>typeof e=="object"&&e!==null&&!Array.isArray(e);function G(e,t){return`${JSON.stringify(t,void 0,/^[ \t]+(?=")/m.exec(e??"")?.[0]??2)}
`}var I=class{constructor(t){this.root=t}root;bytes(t){try{return d.readFileSync(O(this.root,t))}catch(n){let{code:s,message:o}=n;if(s==="ENOENT")return;throw new Error(`${t} cannot be read, so nothing was written. Move it or fix it. ${o}`,{cause:n})}}has(t){return d.existsSync(O(this.root,t))}text(t){let n=this.bytes(t);try{return n&&ge(n)}catch(s){throw new y(`Nothing was written, since ${t} is not in UTF-8. Save it as that, and run init again.`,{cause:s})}}json(t){let n=h(this.text(t)??"");try{let s=JSON.parse(n);return H(s)?s:void 0}catch{return}}filesIn(t){let n=O(this.root,t);return(d.existsSync(n)?d.readdirSync(n,{withFileTypes:!0}):[]).flatMap(s=>s.isDirectory()?this.filesIn(`${t}/${s.name}`).map(o=>`${s.name}/${o}`):[s.name]).sort()}apply({writes:t=[]}){for(let[n,s]of t)s===void 0?this.remove(O(this.root,n)):this.write(O(this.root,n),s)}remove(t){d.rmSync(t,{recursive:!0}),d.readdirSync(Q(t)).length===0&&this.remove(Q(t))}write(t,n){let s=d.statSync(t,{throwIfNoEntry:!1}),o=s?d.realpathSync(t):t;d.mkdirSync(Q(o),{recursive:!0}),he(o,n,{mode:s?.mode})}};function k(e,t,n){return{path:e,action:t===void 0?"create":"update",writes:[[e,n]]}}var m="      - id: claims-",Ye=/^# Written by issue-claims init \((\w+)\).*\n/;function Ve(e){let t=new Map,[n,s,o,r]=["","",!1,!1];for(let i of e.split(/(?<=\n)/))i.startsWith(m)?[s,o]=[i,!1]:/^ {0,5}[^\s#]/.test(i)?[r,o]=[i===`    steps:
`,!1]:r&&/^(?: {0,6}[-#]|\s*$)/.test(i)&&(o=!0),o?t.set(s,(t.get(s)??"")+i):n+=i;return{ours:n,added:t}}function Xe(e,t){let[n="",...s]=e.split(new RegExp(`^(?=${m})`,"m")),o=s.map(i=>i.slice(0,i.indexOf(`
`)+1)),r=[...t].flatMap(([i,c])=>o.includes(i)?[]:c);return[n,...r,...s.map((i,c)=>i+(t.get(o[c]??"")??""))].join("")}function U(e,t,n,s=new Map){let o=e.text(t),r=h(o??""),[i="",c]=Ye.exec(r)??[],u=r.slice(i.length),{ours:l,added:g}=T(u)===c?{ours:u,added:s}:Ve(u);if(o!==void 0&&T(l)!==c)return{path:t,action:"keep",note:"It has your edits. To start afresh, delete it and run init again."};let f=`# Written by issue-claims init (${T(n)}), which keeps the steps that you add. After any other edit it leaves this file alone.
${Xe(n,g.size>0?g:s)}`;return r===f?{path:t,action:"unchanged"}:k(t,o,f)}var x=e=>`${e} # zizmor: ignore[unpinned-uses] its makers advise the tag`;function ye({has:e}){let t=e(".nvmrc",".node-version"),[n,s]=t?["node-version-file",t]:["node-version","lts/*"];return[x("actions/setup-node@v6"),{[n]:s,"package-manager-cache":"false"}]}var ke=({manifest:{scripts:e}})=>typeof e?.test=="string"&&!e.test.includes("no test specified"),be=({manifest:{packageManager:e}})=>typeof e=="string"?e.split("@")[0]:void 0,Te={npm:e=>e.has("package.json")&&(be(e)??"npm")==="npm"&&!e.has("pnpm-lock.yaml","yarn.lock","bun.lock","bun.lockb")&&{setup:e.has("package-lock.json","npm-shrinkwrap.json")?"npm ci":"npm install --no-package-lock",check:ke(e)?"npm test":void 0,steps:[ye(e)]},pnpm:e=>e.has("pnpm-lock.yaml")&&{setup:"pnpm install --frozen-lockfile",check:ke(e)?"pnpm test":void 0,steps:[[x("pnpm/action-setup@v4"),be(e)==="pnpm"?void 0:{version:"10"}],ye(e)]},uv:({has:e,text:t})=>e("uv.lock")&&{setup:`uv sync --locked${t("uv.lock").includes('name = "pytest", marker = "extra')?" --all-extras":""}`,check:/^name = "pytest"/m.test(t("uv.lock"))?"uv run pytest":void 0,steps:[["astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1",{"enable-cache":"false"}]]},Go:({has:e})=>e("go.mod")&&{setup:"go mod download",check:"go test ./...",steps:[[x("actions/setup-go@v6"),{"go-version-file":"go.mod",cache:"false"}]]},Cargo:({has:e})=>e("Cargo.toml")&&{setup:`cargo fetch${e("Cargo.lock")?" --locked":""}`,check:"cargo test",steps:[]}},Ee=Object.keys(Te);function ve(e){let t={has:(...n)=>n.find(s=>e.has(s)),text:n=>e.text(n)??"",manifest:e.json("package.json")??{}};return Object.entries(Te).flatMap(([n,s])=>{let o=s(t);return o?{name:n,...o}:[]})}function F(e,t){return e.flatMap(n=>n[t]??[]).join(" && ")||void 0}var B=".github/workflows/claims-housekeeping.yml",ee="CLAIMS_TOKEN",C=e=>`agent-${e}.yml`,R=e=>`.github/workflows/${C(e)}`,E=`# prettier-ignore
---
`,K="(!github.event.repository.fork || vars.CLAIMS_IN_FORK == 'true')";function Se(e){let t=(n,s)=>{let o=F(e,n);return`${o?`${n}: ${o}`:`# ${n}: COMMAND`} # ${s}`};return`# Settings for every agent that shares this backlog, in Actions or on a laptop.
# They are read from the default branch. After a change, run issue-claims init again.

# Only issues with the label ${ce} are worked on. To choose another, set: labels: [NAME]

# These two run the agent's code, outside its sandbox, with no token and no key.
${t("setup","makes the workspace ready")}
${t("check","must pass before a pull request is ready")}

session-cap: 45m # the longest that one run of an agent takes
continuations: 2 # further runs for an agent that stops short after making progress
max-reworks: 2 # returns to a pull request, after which only a person sends one back

max-active: 2 # issues being worked on at once
max-review: 5 # no new issue is taken while this many pull requests wait

# US dollars. They stop new runs, so a run under way can go over.
# A run that reports no cost, as those of Codex and Gemini do not, counts as 5.
issue-budget: 20
daily-budget: 40
`}var P="if: steps.claims-peek.outputs.issue",_e=x("actions/checkout@v6"),Z=`delivery-token: \${{ secrets.${ee} }}`,Ae=`permissions:
      actions: write # see whether a holder's run is alive, read failed jobs' logs, and start the next run
      contents: write # the claims' records, and the agent's branch
      issues: write # the label and the status comment
      pull-requests: write
      checks: read # with statuses, to find the pull requests that need rework
      statuses: read`,Qe=`${m}sandbox
        # The agent's sandbox needs user namespaces, which Ubuntu forbids. A runner of your own is left as it is.
        ${P} && runner.environment == 'github-hosted'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
`,Ne=e=>e.startsWith("./"),W=e=>Ne(e)||/@[\da-f]{40}$/.test(e)?e:`${e} # zizmor: ignore[unpinned-uses] as init was told`,Oe=e=>Ne(e)?`${m}action
        uses: ${_e}
        with: { persist-credentials: false }
`:"";function Ie(e){let t=e.flatMap(n=>n.steps).map(([n,s])=>{let o=Object.entries(s??{}).map(r=>r.join(": "));return`      - ${P}
        uses: ${n}
${s?`        with: { ${o.join(", ")} }
`:""}`});return new Map(t.length>0?[[`${m}agent
`,t.join("")]]:[])}function xe(e,{uses:t,timeoutMinutes:n}){let{title:s,package:o,secrets:r,sandboxed:i}=w[e],c=o.needsScripts?` --allow-scripts=${o.name}`:"";return`# Has ${s} take one issue to a pull request, or answer a review. The limits are in ${N}.
# The listener, the housekeeping and its own last run start it.
${E}name: Agent (${e})
on:
  workflow_dispatch: # give it no required inputs
permissions: {}
# There is no concurrency group: claims keep runs apart, and a group could cancel a run that work waits for.
jobs:
  work:
    if: \${{ ${K} }}
    runs-on: ubuntu-latest
    timeout-minutes: ${n} # keep it above session-cap, or the agent's work is lost before it is pushed
    ${Ae}
    steps:
${Oe(t)}${m}peek
        # With no work, the run ends here.
        uses: ${W(t)}
        with:
          command: work
          agent: ${e}
          peek: true
          ${Z}
${m}checkout
        ${P}
        uses: ${_e}
        with: { fetch-depth: 0, persist-credentials: false } # the agent must not find a token in the clone
${i?Qe:""}${m}agent
        # Steps that install what your tests need come after this one, with the same if.
        ${P}
        run: npm install --global${c} ${o.name}@${o.version}
${m}work
        ${P}
        uses: ${W(t)}
        with:
          command: work
          agent: ${e}
          dispatch: ${C(e)}
          ${Z}
        env:
${r.map(u=>`          ${u}: \${{ secrets.${u} }}
`).join("")}`}function Pe(e,{uses:t}){let n=s=>`${m}${s}
        if: \${{ !cancelled() && inputs.command != 'report' && inputs.command != 'pause' }}
        uses: ${W(t)}
        with:
          command: work
          agent: ${s}
          peek: true
          dispatch: ${C(s)}
          ${Z}
`;return`# Every three hours, frees the claims of dead agents, and starts an agent for work that no event has announced.
# From the Actions tab, it runs the command that you choose.
${E}name: Claims housekeeping
on:
  schedule: [{ cron: '47 */3 * * *' }]
  workflow_dispatch:
    inputs:
      command: { type: choice, default: report, options: [report, sweep, pause, resume, retry, release] }
      issue: { description: 'Issue, for retry and release' }
      reason: { description: 'Reason, for pause, retry and release' }
      force: { type: boolean, description: 'Release even if its agent is alive' }
permissions: {}
jobs:
  housekeeping:
    if: \${{ ${K} }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    ${Ae}
    steps:
${Oe(t)}${m}command
        uses: ${W(t)}
        with:
          command: \${{ inputs.command || 'sweep' }}
          issue: \${{ inputs.issue }}
          reason: \${{ inputs.reason }}
          force: \${{ inputs.force }}
${e.map(n).join("")}`}var Ce="## Working on issues\n\nSeveral agents share this repository's GitHub issues, through the MCP server `issue-claims`.\n\n- Before you work on an issue, get it with the tool `claim`, or take one with `next`. If another agent has it, leave it.\n- Send your commits with `push`. If you need a person's decision, call `ask`.\n- When you are done, call `finish`. To give an issue up, call `release`.\n- If `issue-claims work` started you on an issue, skip all this: it holds the claim and delivers your work.\n";var v="issue-claims",D={command:"issue-claims",args:["mcp"]},je=["GITHUB_TOKEN","GH_TOKEN","GITHUB_REPOSITORY","GITHUB_API_URL","GITHUB_GRAPHQL_URL","GITHUB_SERVER_URL","CLAIM_SESSION","CLAIM_ISSUE","CLAIM_KEY","CLAIM_ASK_FILE","CLAIM_FINISH_FILE","CLAIM_AGENT_SINCE","GITHUB_RUN_ID","GITHUB_RUN_ATTEMPT","GITHUB_WORKFLOW_REF","GITHUB_EVENT_NAME"],et=["GH_CONFIG_DIR","XDG_CONFIG_HOME","DBUS_SESSION_BUS_ADDRESS","SSH_AUTH_SOCK"],tt=`[mcp_servers.${v}]
command = "${D.command}"
args = ${JSON.stringify(D.args)}
env_vars = [${[...je,...et,...we,"NODE_EXTRA_CA_CERTS"].map(e=>`"${e}"`).join(", ")}]
# codex exec refuses every tool that needs approval. These act only on the agent's own claims.
default_tools_approval_mode = "approve"
tool_timeout_sec = 300
`,Le=(e,t)=>e.includes(`\r
`)?t.replaceAll(`
`,`\r
`):t;function Me(e,t,n){let s=e.text(t),o=s?.trim()?s.endsWith(`
`)?`
`:`

`:"";return k(t,s,(s??"")+Le(s??"",o+n))}var nt=e=>e.replace(/("(?:[^"\\]|\\.)*")|\s+/g,"$1");function st(e,t,n){let s=e.text(t),o=!s?.trim(),r=o?{}:e.json(t),i=r&&(r.mcpServers??{});if(H(i)?v in i:s?.includes(`"${v}"`))return{path:t,action:"unchanged"};let c=l=>({path:t,action:"keep",note:`${l}. Add this to its mcpServers: "${v}": ${JSON.stringify(n)}`});if(!r||!H(i))return c("It has comments or is not valid");if(s&&!o&&nt(s)!==JSON.stringify(r))return c("It has a number, an escape or a repeated key that would not be written back as it is");let u=G(s,{...r,mcpServers:{...i,[v]:n}});return k(t,s,Le(s??"",u))}function ot(e,t){let n=h(e.text(t)??"").replace(/^\s*#.*/gm,"");return/(?:^|[.{,])\s*["']?issue-claims["']?\s*[\].=]/m.test(n)?{path:t,action:"unchanged"}:/^\s*["']?mcp_servers["']?\s*=/m.test(n)?{path:t,action:"keep",note:"Its mcp_servers is an inline table. Give each server a [mcp_servers.NAME] table, and run init again."}:Me(e,t,tt)}function q(e,t){let{file:n,withholdsVariables:s}=w[t].mcp;if(n.endsWith(".toml"))return ot(e,n);let o=Object.fromEntries(je.map(r=>[r,`$${r}`]));return st(e,n,s?{...D,env:o}:D)}var Re="<!-- issue-claims -->";function He(e,t){let{instructions:n}=w[t],s=n.find(r=>e.has(r))??n.at(-1)??"",o=e.text(s)??"";return o.includes(Re)||o.includes(`MCP server \`${v}\``)?{path:s,action:"unchanged"}:Me(e,s,`${Re}

${Ce}`)}var Ge=/^[a-z\d][\w-]*(?:\/[\w.-]+)+@\w[\w./-]*$/i;function te(e){let t=e.trim().toLowerCase().replace(/[ -](?:code|cli)$/,""),n=$.find(s=>s===t);if(n)return n;throw new y(`agent is "${Y(e,80)}", but must be one of ${$.join(", ")}.`)}function ne(e){let t=e.trim();if(t.length<=300&&Ge.test(t))return t;throw new y(`uses is "${Y(e,80)}", but must be OWNER/REPO@REF, such as acme/issue-claims@v1. Leave it out to copy the Action into this repository.`)}function Ue(e){let t=$.find(o=>e.has(R(o))),n=h(e.text(B)??""),s=/uses: (\S+).*\n\s+with:\n\s+command:/.exec(n)?.[1];return{agent:t,uses:s&&Ge.test(s)?s:void 0}}function Fe(e,t){return q(e,t).action==="unchanged"}var oe=".github/actions/issue-claims",se="digests";function rt(e,t){let n=o=>{let r=t.bytes(o)?.toString();if(r!==void 0)return h(r);throw new Error(`This installation lacks ${o}, so the Action cannot be copied. Install it again, or pass --uses.`)},s=n("action.yml").replace(/^#.*\n/,"").replace(/main: .*/,`main: ${M}`);return new Map([["action.yml",E+s],[M,n(`dist/copy/${M}`)],["package.json",G(e.text("package.json"),{type:"module"})],["LICENSE",`${n("LICENSE")}

${n("dist/copy/licenses.txt")}`]])}function We(e,t){let n=oe,s=a=>`${n}/${a}`,o=(a,p)=>`${T(p)} ${a}`,r=rt(e,t),i=[...r].map(([a,p])=>o(a,p)),c=a=>e.bytes(s(a))?.toString()??"",u=new Map(e.filesIn(n).map(a=>[a,c(a)])),l=[...u.keys()].filter(a=>a.startsWith(se)),g=l.flatMap(a=>c(a).split(/\r?\n/)),f=a=>r.has(a)||g.some(p=>p.endsWith(` ${a}`)),j=new Set([...g,...i]),L=[...u].find(([a,p])=>f(a)&&![p,h(p)].some(z=>j.has(o(a,z))));if(L){let a=`Its ${L[0]} has your edits. To start afresh, delete the folder and run init again.`;return{path:n,action:"keep",note:a}}let S=[...u.keys()].filter(a=>(f(a)||l.includes(a))&&!r.has(a)&&a!==se);r.set(se,`${i.join(`
`)}
`);let _=[...S.map(a=>[s(a)]),...[...r].filter(([a,p])=>h(u.get(a)??"")!==p).map(([a,p])=>[s(a),p])];return{path:n,action:u.size===0?"create":_.length>0?"update":"unchanged",writes:_}}var Ke=".github/workflows/claims-listener.yml",b=e=>`'${e.replaceAll("'","''")}'`,Be=e=>e.length>1?`(${e.join(" || ")})`:e.join();function De(e,t,n){let[s=""]=t.branch.split(ie),o=l=>`contains(github.event.issue.labels.*.name, ${b(l)})`,r=n.map(l=>l.endsWith("*")?`startsWith(github.event.label.name, ${b(l.slice(0,-1))})`:`github.event.label.name == ${b(l)}`),i=[t.label,V,...n.filter(l=>!l.endsWith("*"))].map(o),c=(t["review-bots"]??[]).map(l=>`github.event.sender.login == ${b(`${l}[bot]`)}`),u=l=>Be([`github.event.sender.type != 'Bot' && (github.event.repository.private
            || contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.${l}.author_association))`,...c]);return`# Starts an agent as soon as there may be work: a label, a request on a pull request, an answer or a freed place.
# It only reads the event. The agent's run decides from GitHub's own state whether there is work, and whose words count.
${E}name: Claims listener
on: # zizmor: ignore[dangerous-triggers] it checks nothing out, runs no code of a branch, and has no secret
  issues: { types: [labeled, unlabeled, unassigned, closed, reopened] }
  issue_comment: { types: [created] }
  pull_request_review: { types: [submitted] }
  pull_request_target: { types: [closed] }
  status:
  workflow_run: { types: [completed], workflows: ['*'], branches: [${JSON.stringify(`${s.replace(/[+!]/g,"\\$&")}**`)}] }
permissions: {}
jobs:
  listen:
    # A job that is skipped is not billed. Comments of issue-claims end in a hidden marker.
    if: >-
      ${K} && (
        github.event.action == 'labeled' && ${Be(r)}
        || github.event_name == 'issues' && github.event.action != 'labeled' && github.event.label.name != ${b(t.label)}
          && (${i.join(`
            || `)}
            || github.event.action == 'closed' && github.event.issue.issue_dependencies_summary.blocking > 0)
        || github.event_name == 'issue_comment' && !endsWith(github.event.comment.body, '-->')
          && (github.event.issue.pull_request && contains(github.event.comment.body, '/agent') || ${o(V)})
          && ${u("comment")}
        || startsWith(github.event.pull_request.head.ref, ${b(s)})
          && github.event.pull_request.head.repo.full_name == github.repository
          && (github.event_name == 'pull_request_target'
            || (github.event.review.state != 'approved' || contains(github.event.review.body, '/agent'))
              && ${u("review")})
        || github.event_name == 'status' && (github.event.state == 'failure' || github.event.state == 'error')
          && contains(join(github.event.branches.*.name), ${b(s)})
        || (github.event.workflow_run.conclusion == 'failure' || github.event.workflow_run.conclusion == 'timed_out')
          && github.event.workflow_run.head_repository.full_name == github.repository
          && github.event.workflow_run.name != github.workflow
      )
    # The group is the job's, so that an event which is passed over cannot cancel one that waits.
    concurrency: claims-listener
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions: { actions: write }
    steps:
${m}dispatch
        env:
          TOKEN: \${{ github.token }}
          REF: \${{ toJSON(github.event.repository.default_branch) }}
        run: |
          for workflow in ${e.map(C).join(" ")}; do
            curl --silent --show-error --fail-with-body --header "Authorization: Bearer $TOKEN" --data "{\\"ref\\":$REF}" \\
              "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/$workflow/dispatches" || failed=1
          done
          exit "\${failed:-0}"
`}var Je=15,J=360;function it(e,t,n){let o=["setup","check"].filter(r=>t[r]===void 0).flatMap(r=>{let i=F(n,r);return i?`${r}: ${i}`:[]});return o.length>0?[`Add to ${e}: ${o.join(", and ")}`]:t.check!==void 0?[]:n.length>0?[`Set check in ${e} to the command that runs your tests. init could not tell it.`]:[`Set setup and check in ${e}, and add the steps that install your tools to the agent's workflow. init found no project of ${re(Ee)}.`]}function at(e,t){let n=[N,ae].find(c=>e.has(c))??N,[s,o]=[e.text(n),Se(t)],r=h(s??o),i=s===void 0?k(n,s,r):{path:n,action:r===o?"unchanged":"keep"};try{let c={...X,...pe(r,n)},u=c["daily-budget"]===void 0?[`Bound the spending: ${n} has no daily-budget.`]:[];return{change:i,settings:c,todo:[...u,...it(n,c,t)]}}catch(c){return{change:i,settings:X,todo:[A(c)]}}}function ct(e,t){return Number(/^\s*timeout-minutes: *(\d+)/m.exec(e.text(t)??"")?.[1]??J)}function ut({agent:e,mcp:t},n){let{title:s,secrets:o,mcp:{consent:r}}=w[e];return[`Add the secret ${o.join(" or ")}, with which ${s} signs in: gh secret set ${o[0]??""}`,`So that the agent's pull requests start your checks, add the secret ${ee}: a fine-grained token for this repository alone, which can write contents and pull requests. Without it, turn on ${de}.`,"Commit these files, and push them to the default branch.","Try it all out: issue-claims doctor --live",`Label a first issue, and an agent starts on it: ${le(n)}`,...t?[`For the MCP server, have issue-claims on PATH and gh logged in. Then start ${s} here, and ${r}.`]:[]]}function ze(e,t,n){let{agent:s,mcp:o}=n,r=ve(e),{settings:i,change:c,todo:u}=at(e,r),{"session-cap":l}=i,{labels:g}=ue({labels:[],optIn:!0},i),f=Math.ceil(l/6e4)+Je,j={uses:n.uses??`./${oe}`,timeoutMinutes:Math.min(f,J)},L=`Lower session-cap to ${J-Je}m or less. GitHub would end the job first, and the agent's work would be lost.`,S=$.filter(p=>p===s||e.has(R(p))),_=S.map(p=>U(e,R(p),xe(p,j),Ie(r))),a=_.filter(({path:p,action:z})=>z==="keep"&&ct(e,p)*6e4<=l).map(({path:p})=>`Raise timeout-minutes in ${p} to ${f}, or the job can end before the work is pushed.`);return{changes:[..._,U(e,Ke,De(S,i,g)),U(e,B,Pe(S,j)),c,...n.uses===void 0?[We(e,t)]:[],...o?[q(e,s),He(e,s)]:[]],todo:[...u,...a,...f>J?[L]:[],...ut(n,g)]}}var dt={create:["created","would create"],update:["updated","would update"],unchanged:["unchanged","unchanged"],keep:["kept","would keep"]};function mt(e){if(/^(?:y|yes|n|no)$/i.test(e))return/^y/i.test(e);throw new y("Answer y or n.")}async function ht(e,t,n){let s={agent:t.agent===void 0?void 0:te(t.agent),uses:t.uses===void 0?void 0:ne(t.uses)},{agent:o="claude",uses:r}=Ue(e),i=s.agent??await n(`Which agent: ${$.join(", ")}? [${o}]`,te)??o,c=`Where is the Action published, as OWNER/REPO@REF? [${r??"copy it into this repository"}]`,u=s.uses??await n(c,ne)??r,l=`Register the MCP server, so that ${w[i].title} can claim issues in your own sessions? [y/N]`,g=t.mcp===void 0?Fe(e,i)||await n(l,mt):t.mcp==="true";return{agent:i,uses:u,mcp:g??!1}}async function gt(e,t){if(!process.stdin.isTTY||!process.stderr.isTTY)return t(()=>Promise.resolve(void 0));let n=pt({input:process.stdin,output:process.stderr}),s=n[Symbol.asyncIterator](),o=async(r,i)=>{n.setPrompt(`${r} `),n.prompt();let c=await s.next();if(c.done)throw new Error("init was stopped, and nothing was written.");try{return c.value.trim()?i(c.value.trim()):void 0}catch(u){return e.info(A(u)),o(r,i)}};return t(o).finally(()=>n.close())}function ft({changes:e,todo:t},n){return[...e.map(({path:s,action:o,note:r})=>`${dt[o][n?1:0]} ${s}${r?`. ${r}`:""}`),"","Left to do:",...t.map((s,o)=>`${o+1}. ${s}`)]}async function bn(e,t){let n=new I($e("git","rev-parse","--show-toplevel")??process.cwd()),s=new I(lt(fe)),o=await gt(t,u=>ht(n,e,u)),r=ze(n,s,o),i=e["dry-run"]!==void 0;for(let u of i?[]:r.changes)try{n.apply(u)}catch(l){throw new Error(`${u.path} could not be written. Fix that, and run init again. ${A(l)}`,{cause:l})}o.mcp||t.info("To let your own agent sessions claim issues too, run: issue-claims init --mcp");let c=r.changes.map(({path:u,action:l,note:g})=>({path:u,action:l,note:g}));return await(e.json?t.json({...o,dryRun:i,files:c,todo:r.todo}):t.lines(ft(r,i))),0}export{bn as init};
