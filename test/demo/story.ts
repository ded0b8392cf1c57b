import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Job, type Running, until, type World } from '../harness/index.js';
import type { Issue } from '../simulator/index.js';
import { recordOf, succeeding } from './checks.js';
import { cap, merge, report } from './fleet.js';
import { confirm, heading, quote, say } from './screen.js';

const LABEL = 'in-progress';
const BACKLOG = ['Fix the flaky upload test', 'Migrate to the new billing API', 'Speed up the search index'];
const RUNS = [101, 102, 103, 104];

interface Holder {
  job: Job;
  issue: Issue;
}

const holds = ({ job, issue }: Holder) => recordOf(issue).run?.id === job.run.id && issue.hasLabel(LABEL);

const labelStayedOn = (issue: Issue) =>
  issue.hasLabel(LABEL) && issue.events.every(({ type }) => type !== 'unlabeled');

/** As a browser shows it: no hidden marker, and links as their text. */
function showComment(issue: Issue): void {
  const visible = issue.comments.map(({ body }) => body.replace(/<!--.*-->|\*\*|\[(.*?)\]\(.*?\)/gs, '$1'));
  quote(`The comment on #${issue.number}:`, visible.join('\n'));
}

function showOutputs(source: string, outputs: Record<string, string>, names: string[]): void {
  quote(source, names.map((name) => `${name}=${outputs[name]}`).join('  '));
}

/** Leaves the first winner's process hanging, with its claim made and GitHub's last answer unread. */
async function race({ sim, repo, job, action }: World) {
  heading(
    `1. A backlog has ${BACKLOG.length} issues, and ${RUNS.length} workflow runs ask for work at once.`,
  );
  const issues = BACKLOG.map((title) => repo.addIssue({ title }));
  const jobs = RUNS.map((id) => job(repo.startRun({ id })));
  const gate = sim.faults.hold({ times: 'forever' });
  const hang = sim.faults.hold({ graphql: 'addLabelsToLabelable' }, { after: true });
  const steps = jobs.map((each) => action({ command: 'next' }, { job: each }));
  const asked = () => jobs.every(({ token }, at) => sim.log.by(token).length || !steps[at].handle.running);
  await until(asked, 'every run to ask');
  gate.release();

  await until(() => hang.hits, 'the first claim');
  const { token } = await hang.arrived;
  const hanging = steps[jobs.findIndex((each) => each.token === token)];
  const ended = await Promise.all(steps.filter((step) => step !== hanging).map(succeeding));
  await until(() => issues.every((issue) => issue.hasLabel(LABEL)), 'the labels');

  const holders: Holder[] = [];
  for (const each of jobs) {
    const issue = issues.find((one) => holds({ job: each, issue: one }));
    if (issue) holders.push({ job: each, issue });
    const { claimed } = ended.find((step) => step.job === each)?.outputs ?? {};
    say(`run ${each.run.id}  ${issue ? `#${issue.number}  ${issue.current.title}` : `claimed=${claimed}`}`);
  }
  const told = ({ job: each, outputs }: (typeof ended)[number]) =>
    Number(outputs.issue || 0) === (holders.find((holder) => holder.job === each)?.issue.number ?? 0);
  confirm(
    `Each issue has one holder, the ${LABEL} label and one comment.`,
    new Set(holders.map(({ issue }) => issue)).size === issues.length &&
      ended.every(told) &&
      issues.every(({ comments }) => comments.length === 1),
  );
  const [tired, slow] = holders.filter((holder) => holder.job.token !== token);
  return { doomed: holders.find((holder) => holder.job.token === token)!, hanging, tired, slow };
}

async function crash({ sim, repo, action }: World, { job, issue }: Holder, step: Running): Promise<void> {
  heading(`2. Run ${job.run.id} dies holding #${issue.number}, with no chance to clean up.`);
  step.kill('SIGKILL');
  confirm(
    `Its Action process (pid ${step.pid}) is killed with SIGKILL. The label stays.`,
    (await step).signal === 'SIGKILL' && holds({ job, issue }),
  );
  say('GitHub marks the run as failed, and sends the App a signed webhook.');
  job.run.complete('failure');
  await until(() => recordOf(issue).state === 'free', `the App to release #${issue.number}`);
  const remover = issue.events.find(({ type }) => type === 'unlabeled')?.actor;
  confirm(
    `The App took the label off #${issue.number}, and edited its comment.`,
    remover === sim.identities.apps[0].account && !issue.hasLabel(LABEL) && issue.comments.length === 1,
  );
  showComment(issue);

  const heir = await succeeding(
    action({ command: 'next' }, { run: repo.startRun({ id: RUNS.at(-1)! + 1 }) }),
  );
  confirm(
    `Run ${heir.job.run.id} asks for work, and gets #${issue.number}.`,
    heir.outputs.issue === String(issue.number) && holds({ job: heir.job, issue }),
  );
}

/** What a Claude agent leaves behind when it has used its tools and run out of turns. */
function executionFile(job: Job): string {
  const path = join(job.temp, 'execution.json');
  const messages = [
    { type: 'system', subtype: 'init', session_id: 'conversation-1' },
    { type: 'assistant', message: { content: [{ type: 'tool_use', name: 'Edit', input: {} }] } },
    { type: 'result', subtype: 'error_max_turns', is_error: true, num_turns: 50, total_cost_usd: 1.8 },
  ];
  writeFileSync(path, JSON.stringify(messages));
  return path;
}

async function continuation({ sim, repo, action }: World, { job, issue }: Holder): Promise<void> {
  heading(`3. The agent of run ${job.run.id} pushes commits for #${issue.number}, then runs out of turns.`);
  const { session } = recordOf(issue);
  const branch = `agent/issue-${issue.number}`;
  sim.advance({ minutes: 40 });
  repo.push(branch, { commits: 2 });
  const finish = await succeeding(
    action({ command: 'finish', 'execution-file': executionFile(job) }, { job }),
  );
  quote('Its finish step:', finish.stdout);
  job.run.complete('failure');
  confirm(
    'It made progress, so one new run was dispatched to carry on.',
    finish.outputs.decision === 'continue' && repo.dispatches.length === 1,
  );

  const next = await succeeding(action({ command: 'next' }, { run: repo.dispatches[0].run.begin() }));
  showOutputs('The new run asks for work as any other does. Its outputs:', next.outputs, [
    'issue',
    'resumed',
    'branch',
    'agent-session-id',
  ]);
  confirm(
    'The chain goes on under the same session. The label never came off.',
    holds({ job: next.job, issue }) &&
      next.outputs.resumed === 'true' &&
      recordOf(issue).session === session &&
      labelStayedOn(issue),
  );

  sim.advance({ minutes: 20 });
  const pull = repo.openPull({ head: branch, closes: issue });
  await succeeding(action({ command: 'finish', outcome: 'success' }, { job: next.job }));
  next.job.run.complete('success');
  confirm(
    `That run opens pull request #${pull.number} and ends. #${issue.number} stays held for review.`,
    recordOf(issue).state === 'review' && labelStayedOn(issue),
  );
}

async function patience({ sim, cli }: World, slow: Holder): Promise<void> {
  const { job, issue } = slow;
  heading(`4. Four more hours pass. Run ${job.run.id} is slow and silent, but alive.`);
  sim.advance({ hours: 4 });
  const sweep = await succeeding(cli(['sweep']));
  confirm(
    `A sweep releases nothing: age alone never takes #${issue.number} from a live run.`,
    sweep.stdout === '' && sweep.stderr.includes(`#${issue.number} is kept`) && holds(slow),
  );
  const rival = await cli(['claim', String(issue.number)]);
  quote(`$ issue-claims claim ${issue.number}`, rival.stderr);
  confirm(
    `A rival is refused with exit code 4. Run ${job.run.id} keeps its claim.`,
    rival.code === 4 && holds(slow) && labelStayedOn(issue),
  );
}

async function board({ repo, cli }: World): Promise<void> {
  heading('5. The board shows who holds what, and what happens next.');
  const { stdout } = await succeeding(cli(['status']));
  quote('$ issue-claims status', stdout);
  const issues = [...repo.issues.values()].filter(({ pull }) => !pull);
  const listed = (issue: Issue) => {
    const { state, session } = recordOf(issue);
    return new RegExp(`^#${issue.number} +${state} .* ${session} `, 'm').test(stdout);
  };
  confirm('It agrees with the records in refs/claims/.', issues.every(listed));
}

export async function tell(world: World): Promise<void> {
  world.repo.setFile('.github/claims.yml', 'continuations: 2\n');
  const app = await world.startApp({ autoDeliver: true });
  // Otherwise the sweep at start-up could do what the story credits to a webhook.
  await app.waitFor('swept');
  const { doomed, hanging, tired, slow } = await race(world);
  await crash(world, doomed, hanging);
  await continuation(world, tired);
  await patience(world, slow);
  await board(world);
  await cap(world);
  await merge(world);
  await report(world);
}
