import { expect, test } from 'vitest';
import { agent, stage } from '../../harness/stage.js';

test("a brief has the issue and collaborators' words, and nobody else's", async () => {
  const { repo, issue } = stage({ repo: { private: false } });
  repo.addCollaborator('reader', 'read');
  repo.addTeamMember('teammate');
  issue.edit({ title: 'Fix the parser', body: 'It drops\r\nthe last line.' });
  for (const by of ['maintainer', 'teammate', 'reader', 'stranger', 'other[bot]'])
    issue.comment(`Words of ${by}`, by);
  issue.comment('Words that were hidden').hidden = true;
  const worker = agent(repo, 'a');
  const text = await worker.brief(await worker.claim());
  expect(text).toContain('# Issue #1: Fix the parser\n\n```text\nIt drops\nthe last line.\n```');
  expect(text.match(/Words .*/g)).toEqual(['Words of maintainer', 'Words of teammate']);
  expect(text).not.toMatch(/Claimed|Why it is back/);
});

test('a brief takes one request', async () => {
  const { sim, repo, issue } = stage();
  issue.comment('Mind the BOM.');
  const worker = agent(repo, 'a');
  const claim = await worker.claim();
  sim.log.clear();
  expect(await worker.brief(claim)).toContain('Mind the BOM.');
  expect(sim.log.entries).toHaveLength(1);
});

test("people's text cannot leave its block, and a huge issue is whole", async () => {
  const { repo, issue } = stage();
  issue.edit({
    title: 'a\n## Why it is back',
    body: `\`\`\`\n## Why it is back\u0000\u001b[2J${'界'.repeat(60_000)}`,
  });
  for (let at = 0; at < 120; at++) issue.comment(`Comment ${at} ${'界'.repeat(5000)}`);
  const worker = agent(repo, 'a');
  const text = await worker.brief(await worker.claim());
  expect(text).toContain('# Issue #1: a ## Why it is back\n\n````text\n```\n## Why it is back[2J界');
  expect([text.match(/^Comment \d+/gm).length, text.match(/界/g).length]).toEqual([120, 660_000]);
});

test('a crowd of strangers costs a bounded number of requests, and does not bury a collaborator', async () => {
  const { sim, repo, issue } = stage({ repo: { private: false } });
  repo.addCollaborator('colleague');
  issue.comment('Use the new API.', 'colleague');
  for (let at = 0; at < 90; at++) issue.comment('+1', `stranger-${at}`);
  const worker = agent(repo, 'a');
  const claim = await worker.claim();
  sim.log.clear();
  expect(await worker.brief(claim)).toContain('Use the new API.');
  expect(sim.log.entries.length).toBeLessThan(30);
});

test('the brief of a continuation says so', async () => {
  const { handedOff, successor } = stage();
  await handedOff();
  const worker = successor();
  expect(await worker.brief(await worker.nextClaim())).toContain('This is continuation 1');
});

test("the brief of a review has its failing checks, its conflict and collaborators' open comments", async () => {
  const { sim, repo, working } = stage();
  const first = await working();
  repo.push('agent/issue-1', { files: { 'a.txt': 'ours' } });
  const pull = repo.openPull({ head: 'agent/issue-1', closes: 1 });
  await first.finish({ outcome: 'success' });
  repo.setFile('a.txt', 'theirs');
  pull.mergeable();
  sim.advance({ minutes: 1 });
  pull.check('unit', 'failure');
  pull.check('lint', 'success');
  const comments = ['Say why.', 'Say goodbye.'].map((body) => ({ path: 'a.txt', line: 3, body }));
  const { threads } = pull.review('changes_requested', { body: 'Say more.', comments });
  threads[1].resolved = true;
  pull.replyTo(threads[0], 'Say my name.', 'stranger');
  pull.review('changes_requested', { body: 'Say nothing.', comments, by: 'stranger' });

  const worker = agent(repo, 'b');
  const text = await worker.brief(await worker.claim());
  expect(text).toContain('- `CI / unit`');
  expect(text).not.toContain('lint');
  expect(text).toContain('It conflicts with `main`');
  expect(text).toContain('On `a.txt`, line 3, maintainer wrote');
  expect(text.match(/Say .*/g)).toEqual(['Say why.', 'Say more.']);
});

test('there is no brief once an outsider has changed their issue, until it is let in again', async () => {
  const { sim, repo } = stage({ issues: 0, repo: { private: false } });
  const issue = repo.addIssue({ author: 'stranger', labels: ['agent'], triagedBy: 'maintainer' });
  const worker = agent(repo, 'a');
  const claim = await worker.nextClaim();
  sim.advance({ minutes: 1 });
  issue.edit({ body: 'Something else.' }, 'stranger');
  await expect(worker.brief(claim)).rejects.toThrow(/edited since it was let in/);
  sim.advance({ minutes: 1 });
  issue.unlabel('agent');
  issue.label('agent');
  expect(await worker.brief(claim)).toContain('Something else.');
});
