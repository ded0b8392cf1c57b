import type { Issue } from './issue.js';
import type { Repo } from './repo.js';

const UNLINKED = /<!--.*?-->|```.*?```|`[^`\n]*`/gs;
const MENTION =
  /(\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +)?(?:(?<![\w/.-])([\w.-]+\/[\w.-]+)?#|\bGH-|\bhttps?:\/\/[^/\s]+\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/)(\d+)\b/gi;

/** The issues that a text names, outside code and HTML comments. Each needs a closing keyword of its own. */
export function mentionsIn(text: string, home: Repo): { issue: Issue; closing: boolean }[] {
  const found = [];
  for (const [, keyword, named, inUrl, number] of text.replace(UNLINKED, '\n').matchAll(MENTION)) {
    const fullName = named ?? inUrl;
    const issue = (fullName ? home.sim.findRepo(fullName) : home)?.issues.get(Number(number));
    if (issue && !issue.current.gone) found.push({ issue, closing: keyword !== undefined });
  }
  return found;
}
