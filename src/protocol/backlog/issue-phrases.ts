/** What one line of an issue's body says about other issues. A line that is unclear says nothing. */
import type { IssueRef } from './dependencies.js';
import { CODE, DEPENDENCIES, DEPENDS, STRUCK, wordSet, type Word } from './issue-markdown.js';

type Words = readonly Word[];

/** How many words before a verb are searched for its subject. The bound keeps the time linear. */
const LOOK_BACK = 16;

const SENTENCE_ENDS = wordSet('. ; ! ?');
const MARKS = wordSet(`, : ( ) | & + / - . ; ! ? " “ ${STRUCK}`);
const SEPARATORS = wordSet(', & + / and or plus then');
const COLONS = wordSet(': - |');
const CLAUSE_STARTS = wordSet(', : ( | - and but so because as since');
const AUXILIARIES =
  wordSet(`is are be been being has have do does will also still now currently really actually
  directly strictly technically necessarily hard itself turn in longer more`);
/** Before a verb, these make it untrue, past, supposed, quoted or someone else's. */
const DENIALS =
  wordSet(`not no never nor neither nothing none non un was were previously formerly originally once
  to would might may could if whether unless issues tickets anything everything others " “`);
const CONDITIONS = wordSet('if whether unless');
const VERBS = wordSet(
  `is are was were has have had will would can could should may does did needs blocks ${DEPENDS}`,
);
const OTHER_RELATIONS =
  wordSet(`blocks block blocking unblocks unblock enables dependents dependants downstream
  related relates parent epic child children follow follows followup supersedes replaces duplicate duplicates
  closes fixes resolves optional`);
const NOTHING = wordSet('none nothing no not n/a na nil never');
/** After one of these, a reference is mentioned only in passing. */
const ASIDES =
  wordSet(`see cf ref refs reference references context background e.g. like unlike similar as per but
  whether how what which where when if unless because so since while than part before by
  used tracked split discussed described reported mentioned i i've`);
const KINDS = wordSet(
  'issue issues pr prs pull request requests ticket tickets task bug story upstream both',
);
/** These can stand between a description and its reference, as in "the API from #2". */
const CONNECTORS = wordSet('in from on ( merging landing completing finishing fixing resolving closing');
/** "The completion of #2" is a blocker, but "a subtask of #2" is not. */
const OUTCOMES = wordSet('completion merge merging landing outcome result resolution release');
const ENTRY_CONNECTORS = wordSet(': - | needs need after merge land complete finish');
const DETERMINERS = wordSet(`the a an on ${CODE}`);
/** These can stand beside "Dependencies" in a title without changing its sense. */
const NEUTRAL =
  wordSet(`and or this is are it the these following below hard open known external internal technical
  other current required needs merge first list`);

export const isRef = (word: Word | undefined): word is IssueRef => typeof word === 'object';
const isPhrase = (word: Word | undefined) => word === DEPENDS || word === DEPENDENCIES;
const changesSubject = (word: Word) => OTHER_RELATIONS.has(word) || NOTHING.has(word) || ASIDES.has(word);
const isNeutral = (word: Word | undefined) =>
  NEUTRAL.has(word) || KINDS.has(word) || (typeof word === 'string' && /^\d+$/.test(word));

/** Each part keeps the word that ends it. */
function split(words: Words, ends: ReadonlySet<Word | undefined>): Word[][] {
  const parts: Word[][] = [[]];
  for (const word of words) {
    parts.at(-1)?.push(word);
    if (ends.has(word)) parts.push([]);
  }
  return parts.filter((part) => part.length > 0);
}

function upTo(words: Words, isEnd: (word: Word) => boolean): Words {
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}

const isListing = (word: Word | undefined) => isRef(word) || SEPARATORS.has(word) || KINDS.has(word);

/** Drops remarks in brackets, but not brackets that only list references. It stops at a bracket opened earlier. */
function withoutRemarks(words: Words): Word[] {
  const kept: Word[] = [];
  const opened: number[] = [];
  for (const word of words) {
    if (word === '(') opened.push(kept.length);
    if (word !== ')') {
      kept.push(word);
      continue;
    }
    const start = opened.pop();
    if (start === undefined) break;
    if (opened.length > 0 || !kept.slice(start + 1).every(isListing)) kept.length = start;
  }
  return kept;
}

const meaningOf = (words: Words) =>
  withoutRemarks(words).filter((word) => word === STRUCK || !MARKS.has(word));

export const startsWithRef = (words: Words) =>
  isRef(words.find((word) => !KINDS.has(word) && !COLONS.has(word)));

/** Whether the words between a verb and a reference describe that issue, or lead somewhere else. */
function introduces(lead: Words, place: 'first' | 'later' | 'entry'): boolean {
  const words = lead.filter((word) => !KINDS.has(word));
  if (words.every((word) => MARKS.has(word) || DETERMINERS.has(word) || word === 'following')) return true;
  const last = words.at(-1);
  if (last === 'of') return OUTCOMES.has(words.at(-2));
  // "Needed for: #3" names an issue that waits for this one.
  if (last === ':' && words.at(-2) === 'for') return false;
  if (place === 'entry') return words.length <= 16 && (CONNECTORS.has(last) || ENTRY_CONNECTORS.has(last));
  if (words.length > 7 || words.includes('|')) return false;
  return last === '(' || (CONNECTORS.has(last) && (place === 'first' || DETERMINERS.has(words[0])));
}

/** The references in a list such as "#2 (the API), the client from #3 and #4", up to where the subject changes. */
function listed(words: Words, start: 'first' | 'entry'): IssueRef[] {
  const found: IssueRef[] = [];
  for (const [index, part] of split(withoutRemarks(words), SEPARATORS).entries()) {
    const lead = upTo(part, isRef);
    const run = upTo(part.slice(lead.length), (word) => !isRef(word) && word !== '-' && word !== STRUCK);
    const tail = part.slice(lead.length + run.length);
    if (lead.some(changesSubject) || (index > 0 && isRef(run.at(-1)) && VERBS.has(tail[0]))) break;
    if (run.length > 0) {
      // After words that named no issue, as in "the theme, and #4 shows how", only a bare reference counts.
      const isStray =
        index > 0 &&
        !found.length &&
        lead.at(-1) !== '(' &&
        !tail.every((word) => MARKS.has(word) || SEPARATORS.has(word));
      if (isStray || !introduces(lead, index > 0 ? 'later' : start)) break;
      for (const word of run) if (isRef(word)) found.push(word);
    }
    if (tail.some((word) => isRef(word) || OTHER_RELATIONS.has(word) || word === DEPENDS)) break;
  }
  return found;
}

/** Whether the verb at `at` is affirmed of this issue, and not denied or said of another. */
function isAffirmed(sentence: Words, at: number, aboutAnother: boolean): boolean {
  const before = sentence.slice(Math.max(0, at - LOOK_BACK), at);
  while (AUXILIARIES.has(before.at(-1))) before.pop();
  const [previous, last] = [before.at(-2), before.at(-1)];
  const clause = before.slice(before.findLastIndex((word) => CLAUSE_STARTS.has(word)) + 1);
  if (DENIALS.has(last) || clause.some((word) => CONDITIONS.has(word))) return false;
  if (last === 'this' || previous === 'this') return true;
  if (aboutAnother || clause.some(isRef) || (last === '(' && isRef(previous))) return false;
  return !((last === 'which' || last === 'that') && (before.some(isRef) || DENIALS.has(previous)));
}

/** Whether the noun at `at` labels what follows, as in "Dependencies: #2" but not "Update dependencies: #2". */
function isLabel(sentence: Words, at: number): boolean {
  const before = sentence
    .slice(Math.max(0, at - LOOK_BACK), at)
    .findLast((word) => !isNeutral(word) && !isPhrase(word) && word !== '/');
  const next = sentence[at + 1];
  return (
    (before === undefined || CLAUSE_STARTS.has(before)) &&
    (COLONS.has(next) || isRef(next) || next === 'is' || next === 'are')
  );
}

/** Each affirmed phrase of a sentence, as the words that follow it up to and including the next phrase. */
function* objectsIn(sentence: Words): Generator<Words> {
  if (sentence.at(-1) === '?') return;
  const aboutAnother = startsWithRef(sentence);
  const places = sentence.flatMap((word, at) =>
    word === DEPENDS || (word === DEPENDENCIES && isLabel(sentence, at)) ? [at] : [],
  );
  for (const [index, at] of places.entries()) {
    const start = sentence[at + 1] === 'is' || sentence[at + 1] === 'are' ? at + 2 : at + 1;
    if (isAffirmed(sentence, at, aboutAnother))
      yield sentence.slice(start, (places[index + 1] ?? Infinity) + 1);
  }
}

/** The subject of "#2 blocks this". */
function blockingSubject(sentence: Words): IssueRef[] {
  const subject = upTo(sentence, (word) => !isListing(word));
  const [verb, object] = sentence.slice(subject.length);
  return verb === 'blocks' && object === 'this' && sentence.at(-1) !== '?' ? subject.filter(isRef) : [];
}

/** The issues that the line says, in so many words, that this issue waits for. */
export function statedBlockers(line: Words): IssueRef[] {
  return split(line, SENTENCE_ENDS).flatMap((sentence) => [
    ...blockingSubject(sentence),
    ...[...objectsIn(sentence)].flatMap((object) => listed(object, 'first')),
  ]);
}

/** The issues that a line names when it stands under a title such as "Dependencies". */
export function listedBlockers(line: Words): IssueRef[] {
  const [sentence = []] = split(line, SENTENCE_ENDS);
  const lead = upTo(sentence, isRef);
  if (lead.includes(DEPENDS) || sentence.at(-1) === '?') return [];
  const after = sentence.slice(lead.length + 1).filter((word) => !AUXILIARIES.has(word) && word !== 'a');
  const [first, second] = after.filter((word) => !MARKS.has(word));
  const pointsBack = after[0] === DEPENDS || (first === DEPENDS && second === 'this');
  const isWaived =
    (first === 'not' || first === 'non') &&
    (second === 'blocking' || second === 'required' || second === DEPENDENCIES);
  return pointsBack || isWaived || first === 'related' || first === 'optional'
    ? []
    : listed(sentence, 'entry');
}

export const isNeutralTitle = (words: Words) => meaningOf(words).every(isNeutral);

export function isBlockersTitle(words: Words): boolean {
  const meaning = meaningOf(words);
  return (
    meaning.some(isPhrase) &&
    meaning.every((word) => isPhrase(word) || isNeutral(word)) &&
    meaning.at(-1) !== 'this' &&
    !words.some(isRef)
  );
}

/** Whether the line announces blockers that follow it, as "This depends on the following:" does. */
export function leadsIn(line: Words): boolean {
  if (isBlockersTitle(line)) return true;
  const sentence = split(line, SENTENCE_ENDS).at(-1) ?? [];
  const at = sentence.lastIndexOf(DEPENDS);
  const rest = sentence.slice(at + 1);
  if (at < 0 || (rest.length > 0 && rest.at(-1) !== ':') || rest.includes('this')) return false;
  return isNeutralTitle(rest) && isAffirmed(sentence, at, startsWithRef(sentence));
}

/** Whether a line among blockers says that there are none, or announces issues of another kind. */
export function leadsAway(line: Words): boolean {
  if (line.some(isRef)) return line[0] === 'none' || line[0] === 'nothing';
  const announces = line.at(-1) === ':' || line.length <= 3;
  return (
    NOTHING.has(line[0]) ||
    (announces && line.some((word) => OTHER_RELATIONS.has(word) || word === DEPENDS || word === 'see'))
  );
}

/** Whether a line is short enough to be a title in bold, such as "Tasks", and has a subject of its own. */
export function isOtherTitle(line: Words): boolean {
  return (
    !line.some((word) => isRef(word) || word === STRUCK) &&
    meaningOf(line).length <= 3 &&
    !isNeutralTitle(line)
  );
}

/** The issues that a task-list item stands for: those that open it, or that close it after a colon or in brackets. */
export function tasksNamedBy(line: Words): IssueRef[] {
  if (startsWithRef(line))
    return upTo(line.slice(line.findIndex(isRef)), (word) => !isListing(word)).filter(isRef);
  // A box in the first person is a template's, as in "I have read the guide (#100)".
  if (line[0] === 'i' || line[0] === "i've" || line[0] === "i'm") return [];
  const own = upTo(line, (word) => word === DEPENDS);
  const words = own.slice(0, own.findLastIndex((word) => !MARKS.has(word)) + 1);
  const opener = words.findLastIndex((word) => !isListing(word));
  const label = words[opener - 1];
  if (label === undefined || !(words[opener] === '(' || COLONS.has(words[opener]))) return [];
  const isAside =
    words[opener] !== '(' &&
    (changesSubject(label) || label === DEPENDENCIES || label === 'to' || label === 'also');
  return isAside ? [] : words.slice(opener).filter(isRef);
}
