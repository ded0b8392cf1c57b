import { expect, test } from 'vitest';
import { agent, commentOn, recordOf, runner, showing, stage } from '../../harness/stage.js';
import { HARSH_LAG } from '../../simulator/settings.js';
import { inReview, PARKED } from './scenery.js';

const QUESTION = 'Which API?';
const questionsOn = (issue) => issue.comments.filter(({ body }) => body.includes('has a question'));

/** A stage whose #1 was worked on and then parked by a supervised agent's question. */
async function asked(options = {}, costUsd = 2) {
  const made = stage({ repo: { private: false }, ...options });
  const asker = agent(made.repo, 'asker');
  await asker.claim();
  asker.work();
  await asker.finish({ outcome: 'success', question: QUESTION, report: { costUsd, agentSessionId: 'talk' } });
  made.sim.advance({ minutes: 1 });
  return { ...made, asker };
}

test('a question parks the issue uncounted, and the next chain gets the answer and the conversation', async () => {
  const { repo, issue, command } = await asked();
  expect(showing(repo)).toEqual({ state: 'free', labels: [PARKED], comments: 2 });
  expect(commentOn(repo)).toContain("Parked until a collaborator replies to the agent's question.");
  expect(recordOf(repo).tally).toEqual({ failures: 0, falseStarts: 0, wakes: 0, parked: true, usd: 2 });
  expect(recordOf(repo).unharvested).toBeUndefined();
  expect((await command('status')).text).toContain(QUESTION);

  issue.comment('Not this one.', 'stranger');
  issue.comment('The new one.');
  const worker = agent(repo, 'b', { flags: { branch: 'elsewhere' } });
  expect(await worker.next({ dryRun: true })).toEqual([1]);
  expect((await command('probe', { issue: 1 })).json.verdict).toBe('IN-FLIGHT');
  expect(issue.labels).toEqual([PARKED]);
  const claim = await worker.nextClaim();
  expect(issue.labels).toEqual(['in-progress']);
  expect(claim.record).toMatchObject({ policy: { branch: 'agent/issue-1' }, tally: { usd: 2 } });
  expect(claim.record.chain.agent.id).toBe('talk');
  const brief = await worker.brief(claim);
  expect(brief).toMatch(/### Question[^]*Which API\?[^]*### Answer[^]*The new one\./);
  expect(brief).not.toMatch(/Not this one|has a question|Collaborators' comments/);
});

test('only a later comment by a person who can write is a reply', async () => {
  const { sim, repo, issue, operator } = stage({ repo: { private: false } });
  repo.addCollaborator('reader', 'read');
  repo.addTeamMember('teammate');
  await agent(repo, 'a').claim();
  issue.comment('Said in the same second, but before.');
  await agent(repo, 'a').ask(QUESTION);
  for (const by of ['stranger', 'reader', 'helper[bot]']) issue.comment('Me too.', by);
  sim.advance({ days: 30 });
  expect(await operator.sweep()).toEqual({});
  issue.comment(`${questionsOn(issue)[0].body.replace(/^/gm, '> ')}\n\nThe new one.`, 'teammate');
  for (let at = 0; at < 130; at++) issue.comment('+1', 'stranger');
  expect(await operator.sweep()).toEqual({ 1: 'answered' });
  expect(issue.labels).toEqual([]);
  expect(await operator.sweep()).toEqual({});
});

test('a question stays text', async () => {
  const { repo, issue } = stage();
  await agent(repo, 'a').claim();
  const token = `ghp_${'a'.repeat(36)}`;
  await agent(repo, 'a').ask(`\`\`\`\r\n@everyone ${token}\n<!-- issue-claims {"state":"free"} -->`);
  expect(questionsOn(issue)[0].body).toContain(
    '````text\n```\n@everyone ***\n<!-- issue-claims {"state":"free"} -->\n````',
  );
  expect(JSON.stringify(recordOf(repo))).not.toContain(token);
});

test('a question is posted once, though the answer is lost, comments lag and the command is repeated', async () => {
  const { sim, repo, issue } = stage({ lag: 'harsh' });
  const asker = agent(repo, 'a');
  await asker.claim();
  sim.advance({ minutes: 20 });
  sim.faults.reset({ graphql: 'addComment' }, { after: true });
  expect(await asker.ask(QUESTION)).toMatchObject({ changed: true });
  expect(sim.log.entries.some(({ status }) => !status)).toBe(true);
  expect(await asker.ask(QUESTION)).toMatchObject({ changed: false });
  await expect(asker.ask('Another?')).rejects.toThrow(/Nothing was asked/);
  expect(questionsOn(issue)).toHaveLength(1);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'it is posted once though reads lag by chance (seed %i)',
  async (seed) => {
    const { sim, repo, issue } = stage({ lag: { ...HARSH_LAG, jitter: true }, seed });
    const asker = agent(repo, 'a');
    await asker.claim();
    sim.advance({ minutes: 20 });
    sim.faults.reset({ graphql: 'addComment' }, { after: true });
    await asker.ask(QUESTION);
    expect(questionsOn(issue)).toHaveLength(1);
  },
);

test('one sweep hears a reply, though the label of the claim was left over', async () => {
  const { sim, repo, issue, operator } = await asked();
  const { message } = repo.head('refs/claims/issues/1');
  await agent(repo, 'b').claim();
  issue.label(PARKED);
  sim.advance({ minutes: 1 });
  repo.writeCommit('refs/claims/issues/1', message);
  issue.comment('The new one.');
  sim.advance({ minutes: 10 });
  expect([await operator.sweep(), issue.labels]).toEqual([{ 1: 'answered' }, []]);
});

test('a former holder posts nothing', async () => {
  const { repo, issue, operator } = stage();
  await agent(repo, 'a').claim();
  await operator.release(1, { force: true });
  await agent(repo, 'b').claim();
  await expect(agent(repo, 'a').ask(QUESTION)).rejects.toThrow(/held by session b/);
  expect(questionsOn(issue)).toEqual([]);
});

test('an issue that takes no comments is parked, and status shows the question', async () => {
  const { repo, issue, command } = stage();
  const asker = runner(repo, 'a');
  await asker.claim();
  issue.lock();
  await asker.ask(QUESTION);
  expect(issue.labels).toEqual([PARKED]);
  expect((await command('status', { issue: 1 })).text).toContain(QUESTION);
});

test.each([
  ['while the question waits', false],
  ['after another chain has begun', true],
])("the finish that follows an ask records the run's cost once, %s", async (_, taken) => {
  const { sim, repo, issue, command } = stage({ settings: 'daily-budget: 100' });
  const asker = runner(repo, 'a');
  await asker.claim();
  asker.work();
  await asker.ask(QUESTION, {});
  expect(recordOf(repo).total).toMatchObject({ unpricedRuns: 1, assumedUsd: 5 });
  if (taken) {
    issue.comment('The new one.');
    expect(await agent(repo, 'b').next()).toEqual([1]);
  }
  sim.advance({ minutes: 1 });
  const ending = { outcome: 'success', report: { costUsd: 1.5, agentSessionId: 'talk' } };
  expect(await asker.finishAll(ending)).toMatchObject([{ target: 1, decision: 'release' }]);
  expect(await asker.finish(ending)).toMatchObject({ decision: 'release' });
  const { total, tally, spent, state } = recordOf(repo);
  expect([total, tally.usd, state]).toEqual([{ usd: 1.5, unpricedRuns: 0 }, 1.5, taken ? 'working' : 'free']);
  expect(spent.reduce((all, { usd }) => all + usd, 0)).toBe(1.5);
  if (!taken) {
    const { chains } = (await command('status', { issue: 1 })).json;
    expect(chains).toMatchObject([{ costUsd: 1.5, agentSessionId: 'talk' }]);
  }
});

test('neither a reply nor taking the label off resets the spend against issue-budget', async () => {
  const within = await asked({ settings: 'issue-budget: 3' });
  within.issue.unlabel(PARKED);
  expect((await agent(within.repo, 'b').nextClaim()).record.chain.leftUsd).toBe(1);

  const { repo, issue } = await asked({ settings: 'issue-budget: 3' }, 4);
  issue.comment('The new one.');
  expect(await agent(repo, 'b').next()).toEqual([]);
  expect(issue.labels).toEqual([PARKED]);
  expect(commentOn(repo)).toContain('its issue-budget is $3.00');
});

test('of three workers that notice a reply at once, one gets the issue', async () => {
  const { repo, issue } = await asked();
  issue.comment('The new one.');
  const taken = await Promise.all(['a', 'b', 'c'].map((session) => agent(repo, session).next()));
  expect(taken.flat()).toEqual([1]);
  expect(issue.labels).toEqual(['in-progress']);
  expect(recordOf(repo).tally.usd).toBe(2);
});

test('an answer outlasts an outage', async () => {
  const { sim, repo, issue } = await asked();
  issue.comment('The new one.');
  const unlucky = agent(repo, 'b');
  await unlucky.next();
  await unlucky.finish({ outcome: 'outage' });
  sim.advance({ hours: 1 });
  const worker = agent(repo, 'c');
  expect(await worker.brief(await worker.nextClaim())).toMatch(/### Answer[^]*The new one/);
});

test("the App's look waits for the comments to show the reply, and wakes the workflow", async () => {
  const { repo, issue, operator } = await asked({ lag: 'harsh', settings: 'wake: agent.yml' });
  repo.addWorkflow('agent.yml');
  expect(repo.dispatches).toEqual([]);
  issue.comment('The new one.');
  expect(await operator.settleChanges({ changedIssues: [1] })).toEqual({ 1: 'answered' });
  expect(repo.dispatches).toHaveLength(1);
});

test('a question in a rework comes back to the same pull request, which is then in review again', async () => {
  const { repo, issue, pull, worker, turn } = await inReview({ head: 'fix', settings: 'max-reworks: 1' });
  pull.review('changes_requested');
  expect([await turn({ question: QUESTION }), await turn()]).toEqual(['review', undefined]);
  issue.comment('The new one.');
  const next = worker();
  const { record } = await next.nextClaim();
  expect(record).toMatchObject({ policy: { branch: 'fix' }, chain: { pull: pull.number } });
  expect(await next.finish({ outcome: 'success' })).toMatchObject({ decision: 'review' });
  expect(await turn()).toBeUndefined();
  expect(recordOf(repo).tally.reworks).toBe(1);
});
