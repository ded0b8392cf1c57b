/**
 * Finds the issues that a body names as its blockers and as its tasks. It reads English only, and prefers
 * missing a blocker to inventing one, since a false blocker keeps an issue from ever being worked on.
 *
 * This module loads a Markdown parser. Import it dynamically, once `mayReferToIssues` has said yes.
 */
import type { IssueRef } from './dependencies.js';
import { blocksOf, type Block, type Item, type Word } from './issue-markdown.js';
import {
  isBlockersTitle,
  isNeutralTitle,
  isOtherTitle,
  isRef,
  leadsAway,
  leadsIn,
  listedBlockers,
  startsWithRef,
  statedBlockers,
  tasksNamedBy,
} from './issue-phrases.js';

export interface References {
  blockers: IssueRef[];
  tasks: IssueRef[];
}

/** What a part of the body is about: this issue, the list of its blockers, or another issue, such as a task. */
type Topic = 'own' | 'blockers' | 'another';

/** References are kept in groups, one for each line that gave some. */
interface Found {
  blockers: IssueRef[][];
  tasks: IssueRef[][];
}

/** `repo` is the issue's own repository, as owner/name. Each list is in the body's order, with no repeats. */
export function referencesIn(body: string, repo: string): References {
  const found: Found = { blockers: [], tasks: [] };
  readBlocks(blocksOf(body, repo), 'own', found);
  return { blockers: distinct(found.blockers.flat(), repo), tasks: distinct(found.tasks.flat(), repo) };
}

/** GitHub ignores the case of a repository's name. The issue's own is spelt as the caller spelt it. */
function distinct(refs: readonly IssueRef[], home: string): IssueRef[] {
  const byKey = new Map<string, IssueRef>();
  for (const { repo, number } of refs) {
    const name = repo.toLowerCase();
    const key = `${name}#${number}`;
    if (!byKey.has(key)) byKey.set(key, { repo: name === home.toLowerCase() ? home : repo, number });
  }
  return [...byKey.values()];
}

function readLine(line: readonly Word[], topic: Topic, found: Found): void {
  if (topic === 'blockers') found.blockers.push(listedBlockers(line));
  if (topic !== 'another') found.blockers.push(statedBlockers(line));
}

/** A heading sets the topic until the next heading. A lead-in line sets it for the rest of its block or the next. */
function readBlocks(blocks: readonly Block[], outer: Topic, found: Found, inItem = false): void {
  let section = outer;
  let blockersLevel = Infinity;
  let ledIn = false;
  for (const block of blocks) {
    let topic: Topic = ledIn ? 'blockers' : section;
    ledIn = false;
    if (block.kind === 'heading' && outer !== 'another') {
      const { level, words } = block;
      if (level <= blockersLevel) blockersLevel = leadsIn(words) ? level : Infinity;
      const namesBlockers = leadsIn(words) || (level > blockersLevel && isNeutralTitle(words));
      section = namesBlockers ? 'blockers' : startsWithRef(words) ? 'another' : outer;
      readLine(words, 'own', found);
    } else if (block.kind === 'text' && topic !== 'another') {
      for (const line of block.lines) {
        readLine(line, topic, found);
        ledIn = leadsIn(line);
        if (ledIn) topic = 'blockers';
        else if (topic === 'blockers' && (leadsAway(line) || (!inItem && isOtherTitle(line))))
          topic = section = 'own';
      }
    } else if (block.kind === 'list') {
      for (const item of block.items) readItem(item, topic, found);
    } else if (block.kind === 'table' && topic !== 'another') readTable(block.rows, topic, found);
    else if (block.kind === 'rule') section = outer;
  }
}

function readItem({ box, blocks }: Item, topic: Topic, found: Found): void {
  const line = (blocks[0]?.kind === 'text' ? blocks[0].lines[0] : undefined) ?? [];
  if (topic === 'blockers') {
    if (box === 'ticked') return;
    // What is nested under a blocker describes it. What is nested under mere words is more blockers.
    if (line.some(isRef)) readLine(line, topic, found);
    else readBlocks(blocks, topic, found, true);
    return;
  }
  const tasks = box === 'unticked' ? tasksNamedBy(line) : [];
  found.tasks.push(tasks);
  const isAnothers = box === 'ticked' || tasks.length > 0 || startsWithRef(line);
  readBlocks(blocks, isAnothers ? 'another' : topic, found, true);
}

/**
 * A row reads as a line, which covers "| Blocked by | #2 |". A later column headed "Depends on" counts only
 * in a table of one row that names no issue before it, because each row of a plan is another piece of work.
 */
function readTable([header = [], ...rows]: readonly Word[][][], topic: Topic, found: Found): void {
  const join = (cells: readonly Word[][]) => cells.flatMap((cell) => [...cell, '|']);
  const column = header.findIndex(isBlockersTitle);
  const hasColumn = column >= 0 && !header.flat().some(isRef);
  const rowTopic = hasColumn || header.some(leadsAway) ? 'own' : topic;
  readLine(join(header), 'own', found);
  for (const row of rows) {
    const isOwn = column === 0 || (rows.length === 1 && !row.slice(0, column).flat().some(isRef));
    if (hasColumn && isOwn) readLine(row[column] ?? [], 'blockers', found);
    else readLine(join(row), rowTopic, found);
  }
}
