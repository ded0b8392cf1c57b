import type { Command } from './invocation.js';
import { actionWorkCommand } from './work.js';

/** A command's code is loaded only when it is performed, so that no command slows the start of another. */
function from<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Command['perform']>>,
  name: Name,
): Command['perform'] {
  return async (invocation) => (await load())[name](invocation);
}

/** The commands that the Action and the CLI share. */
export const COMMANDS = new Map<string, Command>(
  Object.entries({
    next: {
      about:
        'Claim the oldest eligible issue of the highest priority, or resume a chain that waits for this run.',
      target: 'none',
      options: ['milestone', 'labels', 'count', 'dry-run', 'checkout'],
      perform: from(() => import('./next.js'), 'performNext'),
    },
    claim: {
      about: 'Claim one target. With none, in a dispatched run, resume the chain that waits for it.',
      target: 'required',
      options: ['checkout'],
      perform: from(() => import('./claim.js'), 'performClaim'),
    },
    reserve: {
      about: 'Claim a target before its work is approved. Nothing is started.',
      target: 'required',
      options: [],
      perform: from(() => import('./claim.js'), 'performReserve'),
    },
    start: {
      about: 'Go: begin reserved work, or hand it to a new run.',
      target: 'required',
      options: ['dispatch'],
      perform: from(() => import('./start.js'), 'performStart'),
    },
    cancel: {
      about: 'No-go: drop a reservation. One that is gone already counts as dropped.',
      target: 'required',
      options: ['reason'],
      perform: from(() => import('./release.js'), 'performCancel'),
    },
    renew: {
      about: "Show that the holder is alive. With no target, renew all the session's claims.",
      target: 'optional',
      options: [],
      perform: from(() => import('./renew.js'), 'performRenew'),
    },
    verify: {
      about:
        'Before a push: check that the claim is still yours, the issue is open, and no rival pull request is.',
      target: 'required',
      options: [],
      perform: from(() => import('./verify.js'), 'performVerify'),
    },
    push: {
      about:
        "Push `HEAD` to the claim's branch, in one transaction with the claim, so that a former holder cannot.",
      target: 'optional',
      options: [],
      perform: from(() => import('./push.js'), 'performPush'),
    },
    ask: {
      about:
        "Post a question on the issue, park it uncounted, and release it. A collaborator's reply hands it back.",
      target: 'optional',
      options: ['question'],
      perform: from(() => import('./ask.js'), 'performAsk'),
    },
    finish: {
      about:
        "End this run of the agent. The ladder then continues the chain, holds it for review, or releases it. With no target, end all the session's claims.",
      target: 'optional',
      options: ['outcome', 'execution-file', 'cost', 'agent-session-id', 'decision', 'judge', 'deliver'],
      perform: from(() => import('./finish.js'), 'performFinish'),
    },
    release: {
      about: 'Give a target back. With a session and no target, give back all its claims.',
      target: 'optional',
      options: ['reason', 'force'],
      perform: from(() => import('./release.js'), 'performRelease'),
    },
    work: actionWorkCommand,
    retry: {
      about: 'Hand back an issue that is parked, merged, unharvested or cooling down, and reset its counts.',
      target: 'required',
      options: ['reason'],
      perform: from(() => import('./retry.js'), 'performRetry'),
    },
    pause: {
      about: 'Start no new claim or continuation anywhere. Runs under way end as usual.',
      target: 'none',
      options: ['for', 'reason'],
      perform: from(() => import('./pause.js'), 'performPause'),
    },
    resume: {
      about: 'Lift a pause, and wake resting pools.',
      target: 'none',
      options: [],
      perform: from(() => import('./pause.js'), 'performResume'),
    },
    sweep: {
      about:
        'Settle every claim: release the dead, keep the living, repair labels, and archive the records of closed issues.',
      target: 'none',
      options: ['older-than', 'dry-run'],
      perform: from(() => import('./sweep.js'), 'performSweep'),
    },
    probe: {
      about: 'Say whether work on a target is fresh, under way or done. It writes nothing.',
      target: 'required',
      options: [],
      perform: from(() => import('./probe.js'), 'performProbe'),
    },
    status: {
      about: "Show the fleet and every claim with what happens to it next, or one target's history and cost.",
      target: 'optional',
      options: [],
      perform: from(() => import('./status.js'), 'performStatus'),
    },
    report: {
      about: 'Show what was worked, merged and spent, and what waits for a person.',
      target: 'none',
      severalRepos: true,
      options: ['since', 'html'],
      perform: from(() => import('./report.js'), 'performReport'),
    },
    'unselectable-work': {
      about: 'List the open issues that `next` cannot pick, each with its reason.',
      target: 'none',
      options: ['milestone', 'labels'],
      perform: from(() => import('./unselectable-work.js'), 'performUnselectable'),
    },
    doctor: {
      about:
        "Check the token's permissions and the settings, send every kind of read, and prove the atomic swap on a scratch ref.",
      target: 'none',
      options: ['live'],
      perform: from(() => import('./doctor.js'), 'performDoctor'),
    },
  } satisfies Record<string, Command>),
);

export const ALIASES = new Map([['sweep-claims', 'sweep']]);
