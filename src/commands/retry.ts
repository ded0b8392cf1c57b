import { retry } from '../claims/operations/retry.js';
import { nameOf } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { required, type Invocation, type Result } from './invocation.js';
import { targetJson } from './render/claim.js';

export async function performRetry(invocation: Invocation): Promise<Result> {
  const target = required(invocation.target, 'retry');
  const { exclusions } = await retry(invocation.connect(), { target, note: invocation.options.reason });
  const name = nameOf(target);
  for (const { why } of exclusions) invocation.log.warn(`next still passes over ${name}: ${why}.`);
  return {
    lines: [`retried ${name}`],
    json: {
      ...targetJson(target),
      retried: true,
      reasons: exclusions.map(({ code, why }) => ({ code, why })),
    },
    summary: `- retried ${markdown(name)}`,
  };
}
