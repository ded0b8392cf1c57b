import { expect, test } from 'vitest';
import { SETTINGS_PATH } from '../../../src/protocol/settings.js';
import { perform, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

/** Short enough for a label, and with a meaning in Markdown, HTML, GraphQL and a runner's log. */
const MARKUP = '--><b>@team|`[x](y)`"}$v0 ##[error]z';
const CONTROLS = '\u001b[2J\u009b1m\u202e\r\n::error::title\n';
const BRANCH = 'w/$(id)`x`|"@team#-1';

const withoutCode = (markdown: string) => markdown.replace(/(?<!\\)`[^`\n]*`/g, '');
const markerIn = (body: string) => JSON.parse(/<!-- issue-claims (.*) -->$/.exec(body)[1]);

function expectInertLog(log: string) {
  expect(log).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
  expect(log).not.toMatch(/^\s*::(?!warning::|debug::)|##\[/m);
}

function expectInertMarkdown(markdown: string) {
  const [prose, chart = ''] = markdown.split('```mermaid');
  expect(withoutCode(prose)).not.toMatch(/<|@\w|(?<!\\)\[x\]/);
  for (const table of prose.match(/(^\|.*\n?)+/gm) ?? []) {
    const widths = table
      .trim()
      .split('\n')
      .map((row) => row.replace(/\\./g, '').split('|').length);
    expect(new Set(widths).size).toBe(1);
  }
  for (const line of chart
    .split('\n')
    .slice(5, -1)
    .filter((text) => text && text !== '```')) {
    expect(line).toMatch(/^ +[a-z][\w .-]* :[\dT:-]+, [\dT:-]+$/);
  }
}

test('a session, a reason and a branch stay text in the comment, whose one marker gives the session back', async () => {
  const { repo, command } = stage({ issues: 0 });
  const issue = repo.addIssue();
  const mine = { issue: 1, session: MARKUP, branch: BRANCH };
  const steps = [
    () => command('claim', mine),
    () => command('release', { ...mine, reason: `${MARKUP}${CONTROLS}<!-- issue-claims {} -->` }),
    () => command('claim', mine),
    () => (repo.push(BRANCH), command('finish', { ...mine, outcome: 'success' })),
  ];
  for (const step of steps) {
    await step();
    const [{ body }, ...others] = issue.comments;
    const [line, , marker, ...rest] = body.split('\n');
    expect([...others, ...rest]).toEqual([]);
    expectInertMarkdown(line);
    expect(body.match(/<!--|-->/g)).toEqual(['<!--', '-->']);
    expect(markerIn(marker).session).toBe(MARKUP);
  }
  expect(issue.comments[0].body).toContain('$(id)');
});

test("labels, milestones, keys and branches reach GitHub as values, and never in a query's text", async () => {
  const label = `${MARKUP}/../%2F`;
  const { sim, repo, command, verdict } = stage({ issues: 0, settings: `label: ${JSON.stringify(label)}` });
  const issue = repo.addIssue({ milestone: MARKUP, labels: [MARKUP] });
  const { json } = await command('next', {
    milestone: MARKUP,
    labels: MARKUP,
    branch: BRANCH,
    session: MARKUP,
  });
  expect(json).toMatchObject({ issue: 1, branch: BRANCH });
  expect(issue.labels).toEqual([MARKUP, label]);
  await command('claim', { key: MARKUP, session: MARKUP });
  expect([await verdict(1), await verdict(MARKUP)]).toEqual(['CLAIMED', 'CLAIMED']);
  expect((await command('doctor')).json.ok).toBe(true);
  expect((await command('release', { session: MARKUP })).json.released).toEqual([1, MARKUP]);

  expect(issue.labels).toEqual([MARKUP]);
  expect(sim.log.entries.filter(({ graphql }) => graphql?.includes('@team'))).toEqual([]);
  expect(repo.refs('refs/claims/keys')).toEqual([expect.stringMatching(/^refs\/claims\/keys\/[\w=-]+$/)]);
});

async function crowded(repo, command) {
  repo.setFile(SETTINGS_PATH, `skip-labels: [${JSON.stringify(MARKUP)}]`);
  repo.addIssue({ title: `${CONTROLS}${MARKUP}` });
  repo.addIssue({ title: MARKUP, labels: [MARKUP] });
  repo.push(`${BRANCH}/issue-1`);
  await command('claim', { issue: 1, session: 'first' });
  await command('release', { issue: 1, session: 'first', reason: `${MARKUP}${CONTROLS}` });
  await command('claim', { issue: 1, session: `::error::${MARKUP}` });
  await command('claim', { key: MARKUP, session: MARKUP });
}

test.each([
  ['status', {}],
  ['status', { issue: 1 }],
  ['probe', { issue: 1 }],
  ['unselectable-work', {}],
  ['sweep', {}],
  ['reserve', { key: `${MARKUP}2`, session: MARKUP }],
  ['finish', { key: MARKUP, session: MARKUP }],
  ['release', { key: MARKUP, session: MARKUP }],
])('the summary of %s %j shows it as text', async (name, inputs) => {
  const { repo, command } = stage({ issues: 0 });
  await crowded(repo, command);
  const { summary } = await command(name, inputs);
  expect(summary).toContain('team');
  expectInertMarkdown(summary);
});

test("it cannot move a terminal's cursor or command a runner, and JSON gives it back whole", async () => {
  const { repo, cli, action } = await world();
  await crowded(repo, (name, inputs) => perform(repo, name, inputs));
  const [list, json, refusal, history, claim] = await Promise.all([
    cli(['unselectable-work']),
    cli(['unselectable-work', '--json']),
    cli(['claim', '1']),
    action({ command: 'status', issue: 1 }),
    action({ command: 'claim', key: `${MARKUP}2`, session: `EOF<<a=${MARKUP}` }),
  ]);
  for (const { stdout, stderr } of [list, json, refusal, history, claim]) {
    expect(stdout + stderr).toContain('team');
    expectInertLog(stdout + stderr);
  }
  expect(list.stdout.trimEnd().split('\n')).toHaveLength(2);
  expect(JSON.parse(json.stdout).issues[0].title).toBe(`${CONTROLS}${MARKUP}`);
  expect(claim.env).toMatchObject({ CLAIM_SESSION: `EOF<<a=${MARKUP}`, CLAIM_KEY: `${MARKUP}2` });
});

test('an unknown flag is not echoed as a terminal or runner command', async () => {
  const { code, stderr } = await (await world()).cli(['claim', `--x${CONTROLS}`]);
  expect(code).toBe(2);
  expectInertLog(stderr);
});
