// The story's second half: a cap, an issue that goes all the way to a merge, and the report.
import { cloneOf, filesOn, mergeBranch, until, type World } from '../harness/index.js';
import { recordOf, succeeding } from './checks.js';
import { confirm, heading, quote, say } from './screen.js';

const SETTINGS = '.github/claims.yml';
const URGENT = ['Round the tax to whole cents', 'Retry failed webhooks', 'Log slow queries'];

const CHECK = 'grep -q "tax, 2" tax.py || { echo "FAIL: 19.99 was rounded to 20"; exit 1; }';

/** It stands in for a coding agent: its first try is wrong, and it mends whatever its brief says has failed. */
const AGENT = `
  if grep -q 'which unit' "$CLAIM_BRIEF"; then echo '# In cents.' >> tax.py; cost=0.9; said='A comment names the unit now.'
  elif grep -q 'FAIL: 19.99' "$CLAIM_BRIEF"; then echo 'round(tax, 2)' > tax.py; cost=0.6
  else echo 'round(tax)' > tax.py; cost=1.8; fi
  issue-claims finish --title 'fix: round the tax to cents' --summary "\${said:-The tax had fractions of a cent.}"
  echo '{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Edit"}]}}'
  echo '{"type":"result","subtype":"success","total_cost_usd":'$cost'}'`;

const atWork = ({ repo }: World) =>
  [...repo.issues.values()].filter((issue) => recordOf(issue).state === 'working');

export async function cap(world: World): Promise<void> {
  const { repo, cli } = world;
  const places = atWork(world).length + 1;
  heading(`6. The owner sets max-active: ${places}, which leaves one place. Three workers race for it.`);
  repo.setFile(SETTINGS, `max-active: ${places}\n`);
  const issues = URGENT.map((title) => repo.addIssue({ title }));
  const exits = await Promise.all(
    issues.map(({ number }) => cli(['claim', String(number), '--session', 'racer'])),
  );
  quote('A loser is told:', exits.find(({ code }) => code === 4)?.stderr ?? '');
  confirm(
    `One gets in, and two exit 4. ${places} claims are at work.`,
    String(exits.map(({ code }) => code).sort()) === '0,4,4' && atWork(world).length === places,
  );
  await succeeding(
    cli(['release', String(issues[exits.findIndex(({ code }) => code === 0)].number), '--session', 'racer']),
  );
}

export async function merge(world: World): Promise<void> {
  const { sim, repo, cli } = world;
  const issue = [...repo.issues.values()].find(({ current }) => current.title === URGENT[0])!;
  const branch = `agent/issue-${issue.number}`;
  heading(`7. On a laptop, work takes #${issue.number} all the way, with real git.`);
  repo.setFile(SETTINGS, `max-reworks: 1\ncheck: '${CHECK}'\n`);
  issue.label('tax');
  sim.advance({ minutes: 1 });
  const clone = await cloneOf(world);
  const work = () =>
    succeeding(
      cli(['work', '--once', '--label', 'tax', '--', 'sh', '-c', AGENT], {
        cwd: clone.folder,
      }),
    );

  const { stderr } = await work();
  const [pull] = repo.pullsFrom(branch);
  quote('$ issue-claims work --once --label tax -- ./agent', stderr.replace(/ Its log is .*/, ''));
  confirm(
    "The agent's first try fails the project's check. It is shown the output, and mends it.",
    stderr.includes('The check exited with 1') && filesOn(repo, branch)['tax.py'] === 'round(tax, 2)\n',
  );
  quote(`Pull request #${pull.number}: ${pull.current.title}`, pull.current.body);
  confirm(
    'Only then does the pull request open. It is ready, and names the commit that passed.',
    !pull.current.draft &&
      pull.current.body.includes(`passed on ${pull.current.headOid}`) &&
      recordOf(issue).state === 'review',
  );
  say('Its reviewer comments on a line: "Say which unit this is in." Then work is run again.');
  pull.review('commented', { comments: [{ path: 'tax.py', line: 1, body: 'Say which unit this is in.' }] });
  sim.advance({ minutes: 10 });
  await work();
  const [reply] = pull.comments.map(({ body }) => body.replace(/\s*<!--.*-->/, ''));
  quote("The agent's reply:", reply ?? '');
  confirm(
    'The agent is brought back with that comment. Its fix joins the pull request, and it replies.',
    filesOn(repo, branch)['tax.py'] === 'round(tax, 2)\n# In cents.\n' &&
      repo.pullsFrom(branch).length === 1 &&
      reply?.startsWith('A comment names the unit now.'),
  );
  sim.advance({ minutes: 10 });
  mergeBranch(repo, branch, { squash: true });
  await until(() => recordOf(issue).state === 'free', `the App to release #${issue.number}`);
  confirm(
    'The reviewer merges. The issue is closed, and the clone is as it was.',
    issue.state === 'closed' &&
      'tax.py' in filesOn(repo, 'main') &&
      (await clone.git('status', '--porcelain')) === '',
  );
}

export async function report({ cli }: World): Promise<void> {
  heading('8. The report says what was worked, what merged and what it cost.');
  quote('$ issue-claims report', (await succeeding(cli(['report']))).stdout);
  const { merged, costUsd } = JSON.parse((await succeeding(cli(['report', '--json']))).stdout);
  confirm(
    'It adds up what the agents reported: $1.80, $2.40 and $0.90, for one merge.',
    merged === 1 && costUsd === 5.1,
  );
}
