/** How one run in Actions finds out whether another is worth starting. */
import { next } from '../../claims/operations/next.js';
import { messageOf } from '../../protocol/errors.js';
import { shownBy } from '../../protocol/lag.js';
import { nameOf } from '../../protocol/target.js';
import type { Invocation, Result } from '../command.js';
import { freshSession } from '../environment.js';
import { nothingNext } from '../next.js';
import { connectionOfWork, scopeOfWork } from './terms.js';

/** Asks for work as this run or, with `dispatch`, as a new run of that workflow would, and starts that if there is some. */
export async function peek(invocation: Invocation): Promise<Result> {
  const { options, identity } = invocation;
  const { dispatch: file } = options;
  const own = identity.existing();
  const run = file && own.run ? { ...own.run, attempt: 1, workflow: { repo: own.run.repo, file } } : own.run;
  const context = (await connectionOfWork(invocation, { run }))();
  const caller = { ...own, run, session: own.session ?? freshSession(), dispatched: own.dispatched && !file };
  const found = await next(context, { caller, scope: scopeOfWork(invocation), count: 1, peek: true });
  const [issue] = found.numbers;
  if (issue === undefined) return nothingNext(found);
  if (file) await context.runs.dispatch({ repo: run?.repo ?? context.repo, file });
  return {
    lines: [`${nameOf(issue)} waits for an agent${file ? `, so ${file} is started` : ''}.`],
    json: { issue },
    outputs: { issue: String(issue), issues: JSON.stringify([issue]) },
  };
}

/** The chain's work is done, and the schedule finds what is left, so a failure here only warns. */
export async function startNext(invocation: Invocation): Promise<void> {
  const { log, connect } = invocation;
  // Until every read shows that the chain has ended, its place may seem taken.
  await connect().runtime.sleep(shownBy('refs', 0));
  await peek(invocation).then(
    ({ lines, shortfall }) => log.info(lines[0] ?? shortfall?.message ?? ''),
    (error: unknown) => log.warn(`The next run was not started. ${messageOf(error)}`),
  );
}
