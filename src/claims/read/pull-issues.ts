import { isIssue } from '../../protocol/target.js';
import type { Context } from '../context.js';

/** The issues that a pull request is for, by their claims or else by GitHub's links. It serves only an error's words, so it never throws. */
export async function issuesOfPull({ fleet, feedback }: Context, pull: number): Promise<number[]> {
  try {
    const claimed = [...(await fleet.records())].flatMap(([target, { record }]) => {
      const own = record.state === 'review' ? record.pull : 'chain' in record ? record.chain.pull : undefined;
      return own === pull && isIssue(target) ? [target] : [];
    });
    return claimed.length > 0 ? claimed : await feedback.closedBy(pull);
  } catch {
    return [];
  }
}
