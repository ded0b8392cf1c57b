import { Octokit } from '@octokit/core';
import { createContext, type Context } from '../../src/claims/context.js';
import type { ClaimResult } from '../../src/claims/operations/claim.js';
import { connect } from '../../src/github/connect.js';
import { sendWith } from '../../src/github/wire.js';
import { HeldError } from '../../src/protocol/errors.js';
import type { Caller } from '../../src/protocol/holding/authority.js';
import { parseSettings } from '../../src/protocol/settings.js';
import type { Repo, Run } from '../simulator/index.js';

/**
 * One command's context on the real core and adapter, with no process and no socket. Its pauses move
 * the simulator's clock instead of taking time, so retries, lag and rate limits cost a test nothing.
 */
export function contextFor(
  repo: Repo,
  {
    token = repo.sim.personToken(),
    flags = {},
    named = repo.fullName,
  }: { token?: string; named?: string; flags?: Record<string, unknown> } = {},
): Context & { messages: string[] } {
  const { sim } = repo;
  const messages: string[] = [];
  const note = (message: string) => void messages.push(message);
  const octokit = new Octokit({ auth: token, baseUrl: sim.urls.api, request: { fetch: sim.fetch } });
  const ports = connect({
    repo: named,
    send: sendWith(octokit, sim.urls.graphql),
    log: { info: note, warn: note, progress: () => undefined },
    runtime: {
      sleep: async (ms) => sim.advance({ seconds: ms / 1000 }),
      random: () => sim.random(),
      nonce: () => sim.nextId().toString(16),
    },
  });
  return { ...createContext(ports, parseSettings(flags)), messages };
}

/** The claim that `claim` won. A target that is held throws, as it does in the holder's other operations. */
export function won(result: ClaimResult) {
  if (result.kind === 'claimed') return result.claim;
  throw new HeldError(result.kind === 'held' ? result.why : 'No chain is waiting.');
}

/** A caller that names its session, at a terminal or in the current attempt of a run. */
export function callerIn(session: string, run?: Run): Caller & { session: string } {
  if (!run) return { session, chosen: true };
  const {
    GITHUB_REPOSITORY: repo = '',
    GITHUB_WORKFLOW_REF: workflowRef = '',
    GITHUB_EVENT_NAME: event,
  } = run.env;
  const file = /workflows\/(.+)@/.exec(workflowRef)?.[1] ?? '';
  return {
    session,
    chosen: true,
    run: { repo, id: run.id, attempt: run.attempt, url: run.url, workflow: { repo, file } },
    dispatched: event === 'workflow_dispatch',
  };
}
