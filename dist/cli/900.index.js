export const id = 900;
export const ids = [900];
export const modules = {

/***/ 900:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  referencesIn: () => (/* binding */ referencesIn)
});

// EXTERNAL MODULE: ./node_modules/markdown-it/dist/markdown-it.mjs + 12 modules
var markdown_it = __webpack_require__(5251);
;// CONCATENATED MODULE: ./.compiled/src/protocol/issue-markdown.js
/** Turns an issue's Markdown into blocks of plain words, without what the author quoted, hid or struck out. */

/** Any verb such as "is blocked by" or "depends on". */
const DEPENDS = '<depends>';
/** Any noun such as "dependencies" or "blockers". */
const DEPENDENCIES = '<dependencies>';
const CODE = '<code>';
const STRUCK = '<struck>';
const wordSet = (words) => new Set(words.trim().split(/\s+/));
const VERB = /^(?:blocked ?(?:by|on|until)|depend(?:s|ent|ant)? ?(?:on|upon)|wait(?:s|ing) (?:on|for)|requires)$/;
const NOUN = /^(?:depend[ea]nc(?:y|ies)|deps|blockers?|pre ?requisites?|prereqs?)$/;
/** A line that ends with one of these, or is followed by one that starts so, was only wrapped. */
const ENDS_MIDWAY = wordSet(', and or not longer is are which that the blocked depends depend waiting');
const STARTS_MIDWAY = wordSet('and or is are which');
const REPO = String.raw `[a-z\d][\w-]{0,38}/[\w.-]{1,100}`;
const NUMBER = String.raw `[1-9]\d{0,8}(?![a-z\d])`;
const ISSUE_URL = new RegExp(String.raw `^https?://([^/]{1,255})/(${REPO})/(?:issues|pull)/(${NUMBER})`, 'i');
const GITHUB_HOST = /(?:^|\.)(?:github|ghe)\./i;
const LEXEME = new RegExp([
    String.raw `(?<url>https?://[^\s<>()]*[^\s<>().,;:!?])`,
    String.raw `(?<![\p{L}\d])(?:(?<repo>${REPO})#|(?:pr|issue)?#|gh-)(?<number>${NUMBER})`,
    // Entities and emoji codes are skipped.
    String.raw `&#?\w{1,30};|(?<!\S):\w{2,30}:`,
    String.raw `(?<word>e\.g\.|n/a\b|[\p{L}\d]+(?:['’]\p{L}+)?)`,
    String.raw `(?<mark>[,:()|&+/"“]|[.;!?](?!\S))`,
    String.raw `(?<dash>[–—→·•]|(?<!\p{L})-|-(?!\p{L}))`,
].join('|'), 'giu');
const BOX = /^\[([ xX])\]\s/;
const TAG = /<(\/?[a-z][a-z\d]*)(?:\s[^<>]*)?\/?>/iy;
const SINGLE_TILDES = /(?<!~)~(?![\s~])[^~]*(?<!\s)~(?!~)/y;
const HIDING_TAGS = wordSet('blockquote pre code s del strike');
const BREAKING_TAGS = wordSet('br p div li tr summary h1 h2 h3 h4 h5 h6');
/** Takes the text up to `end` as one token, if that is within reach. */
function take(state, silent, end, type, content = '') {
    if (end > state.posMax)
        return false;
    if (!silent)
        state.push(type, '', 0).content = content;
    state.pos = end;
    return true;
}
const lastCommentEnds = new WeakMap();
/** Stands in for markdown-it's rule for HTML, which takes quadratic time over comments that never close. */
function html(state, silent) {
    const { src, pos } = state;
    if (src.startsWith('<!--', pos)) {
        const last = lastCommentEnds.get(state) ?? src.lastIndexOf('-->');
        lastCommentEnds.set(state, last);
        return last >= pos + 2 && take(state, silent, src.indexOf('-->', pos + 2) + 3, 'comment');
    }
    TAG.lastIndex = pos;
    const name = TAG.exec(src)?.[1];
    return name !== undefined && take(state, silent, TAG.lastIndex, 'tag', name.toLowerCase());
}
/** GitHub also strikes out text between single tildes. */
function singleTildes(state, silent) {
    SINGLE_TILDES.lastIndex = state.pos;
    return SINGLE_TILDES.test(state.src) && take(state, silent, SINGLE_TILDES.lastIndex, 'struck');
}
const parser = (0,markdown_it/* default */.A)({ html: true, maxNesting: 40 }).disable(['entity', 'autolink']);
parser.inline.ruler.at('html_inline', html);
parser.inline.ruler.before('strikethrough', 'single_tildes', singleTildes);
/** An Enterprise server can have any name, so an address under the repository's own owner counts on any host. */
function issueAt(url, home) {
    const [, host = '', repo, number] = ISSUE_URL.exec(url) ?? [];
    const ownerOf = (name) => name.toLowerCase().split('/')[0];
    if (!repo || !(GITHUB_HOST.test(host) || ownerOf(repo) === ownerOf(home)))
        return undefined;
    return { repo, number: Number(number) };
}
function* wordsIn(text, home) {
    for (const { groups: { url, repo = home, number, word, mark, dash } = {} } of text.matchAll(LEXEME)) {
        if (url)
            yield issueAt(url, home) ?? CODE;
        else if (number)
            yield { repo, number: Number(number) };
        else if (word)
            yield /n['’]t$|^cannot$/i.test(word) ? 'not' : word.toLowerCase().replace('’', "'");
        else if (mark)
            yield mark;
        else if (dash)
            yield '-';
    }
}
function withPhrases(words) {
    const phraseOf = (text) => (VERB.test(text) ? DEPENDS : NOUN.test(text) ? DEPENDENCIES : undefined);
    const joined = [];
    for (const word of words) {
        const last = joined.at(-1);
        const ofTwo = typeof last === 'string' && typeof word === 'string' && phraseOf(`${last} ${word}`);
        if (ofTwo)
            joined[joined.length - 1] = ofTwo;
        else
            joined.push((typeof word === 'string' ? phraseOf(word) : undefined) ?? word);
    }
    return joined;
}
/** Reads markdown-it's flat list of tokens from start to end, once. */
class Reader {
    tokens;
    home;
    inTasklist;
    #next = 0;
    /** How many tags that hide their content are open. One in a block of HTML can stay open past that block. */
    #hiding = 0;
    constructor(tokens, home, inTasklist = false) {
        this.tokens = tokens;
        this.home = home;
        this.inTasklist = inTasklist;
    }
    /** Reads up to the end of the enclosing list item, or of the body. */
    blocks() {
        const blocks = [];
        for (let token = this.#take(); token && token.type !== 'list_item_close'; token = this.#take()) {
            if (token.type === 'fence' && token.info.trim() === '[tasklist]' && !this.inTasklist && !this.#hiding) {
                const inner = new Reader(parser.parse(token.content, {}), this.home, true);
                for (const block of inner.blocks())
                    blocks.push(block);
                continue;
            }
            const block = this.#block(token);
            if (block && (block.kind !== 'text' || block.lines.length > 0))
                blocks.push(block);
        }
        return blocks;
    }
    #take() {
        return this.tokens[this.#next++];
    }
    /** Yields the tokens up to the one that closes `opening`. */
    *#inside(opening) {
        for (let token = this.#take(); token && token.level > opening.level; token = this.#take())
            yield token;
    }
    #block(token) {
        switch (token.type) {
            case 'inline':
                return { kind: 'text', lines: this.#paragraph(token) };
            case 'html_block': {
                // A comment that opens a block and never closes hides all that follows.
                const [inline] = parser.parseInline(`${token.content}${token.content.includes('<!--') ? '-->' : ''}`, {});
                return { kind: 'text', lines: this.#lines(inline) };
            }
            case 'heading_open':
                return {
                    kind: 'heading',
                    level: Number(token.tag.slice(1)),
                    words: this.#paragraph(this.#take()).flat(),
                };
            case 'bullet_list_open':
            case 'ordered_list_open':
                return { kind: 'list', items: Array.from(this.#inside(token), () => this.#item()) };
            case 'table_open':
                return { kind: 'table', rows: this.#rows(token) };
            case 'hr':
                return { kind: 'rule' };
            case 'blockquote_open':
                Array.from(this.#inside(token));
                return { kind: 'hidden' };
            case 'fence':
            case 'code_block':
                return { kind: 'hidden' };
            default:
                return undefined;
        }
    }
    #item() {
        const [opening, inline] = this.tokens.slice(this.#next, this.#next + 2);
        const mark = opening?.type === 'paragraph_open' ? BOX.exec(inline?.content ?? '')?.[1] : undefined;
        return {
            box: mark === undefined ? undefined : mark === ' ' ? 'unticked' : 'ticked',
            blocks: this.blocks(),
        };
    }
    #rows(table) {
        const rows = [];
        for (const token of this.#inside(table)) {
            if (token.type === 'tr_open')
                rows.push([]);
            if (token.type === 'inline')
                rows.at(-1)?.push(this.#paragraph(token).flat());
        }
        return rows;
    }
    /** A tag that a paragraph leaves open, as in a mention of `Vec<S>`, hides nothing beyond the paragraph. */
    #paragraph(inline) {
        const before = this.#hiding;
        const lines = this.#lines(inline);
        this.#hiding = Math.min(before, this.#hiding);
        return lines;
    }
    #lines(inline) {
        const lines = [];
        let broken = false;
        for (const word of this.#words(inline?.children ?? [])) {
            const line = lines.at(-1);
            if (word !== '\n') {
                if (line && (!broken || ENDS_MIDWAY.has(line.at(-1)) || STARTS_MIDWAY.has(word)))
                    line.push(word);
                else
                    lines.push([word]);
            }
            broken = word === '\n';
        }
        return lines.map(withPhrases);
    }
    *#words(tokens) {
        // The text of a link to an issue is that issue's title, and a number in a link to another site is that site's.
        let link;
        for (const token of tokens) {
            const { type, content } = token;
            const tag = type === 'tag' ? content.replace('/', '') : token.tag;
            if (type === 'link_close')
                link = undefined;
            else if (type !== 'code_inline' && HIDING_TAGS.has(tag)) {
                const closes = type === 's_close' || content.startsWith('/');
                if (!closes && !this.#hiding)
                    yield tag === 'code' ? CODE : STRUCK;
                this.#hiding = Math.max(0, this.#hiding + (closes ? -1 : 1));
            }
            else if (this.#hiding || link === 'issue')
                continue;
            else if (BREAKING_TAGS.has(tag))
                yield '\n';
            else if (type === 'code_inline')
                yield CODE;
            else if (type === 'struck')
                yield STRUCK;
            else if (type === 'link_open') {
                const href = String(token.attrGet('href'));
                const issue = issueAt(href, this.home);
                link = issue ? 'issue' : href.startsWith('http') ? 'elsewhere' : undefined;
                if (issue)
                    yield issue;
            }
            else if (type === 'text') {
                for (const word of wordsIn(content, this.home))
                    yield link && typeof word !== 'string' ? CODE : word;
            }
        }
    }
}
/** `home` is the repository that a bare `#2` refers to. */
function blocksOf(body, home) {
    return new Reader(parser.parse(body.replace(/^\uFEFF/, ''), {}), home).blocks();
}

;// CONCATENATED MODULE: ./.compiled/src/protocol/issue-phrases.js
/** What one line of an issue's body says about other issues. A line that is unclear says nothing. */

/** How many words before a verb are searched for its subject. The bound keeps the time linear. */
const LOOK_BACK = 16;
const SENTENCE_ENDS = wordSet('. ; ! ?');
const MARKS = wordSet(`, : ( ) | & + / - . ; ! ? " “ ${STRUCK}`);
const SEPARATORS = wordSet(', & + / and or plus then');
const COLONS = wordSet(': - |');
const CLAUSE_STARTS = wordSet(', : ( | - and but so because as since');
const AUXILIARIES = wordSet(`is are be been being has have do does will also still now currently really actually
  directly strictly technically necessarily hard itself turn in longer more`);
/** Before a verb, these make it untrue, past, supposed, quoted or someone else's. */
const DENIALS = wordSet(`not no never nor neither nothing none non un was were previously formerly originally once
  to would might may could if whether unless issues tickets anything everything others " “`);
const CONDITIONS = wordSet('if whether unless');
const VERBS = wordSet(`is are was were has have had will would can could should may does did needs blocks ${DEPENDS}`);
const OTHER_RELATIONS = wordSet(`blocks block blocking unblocks unblock enables dependents dependants downstream
  related relates parent epic child children follow follows followup supersedes replaces duplicate duplicates
  closes fixes resolves optional`);
const NOTHING = wordSet('none nothing no not n/a na nil never');
/** After one of these, a reference is mentioned only in passing. */
const ASIDES = wordSet(`see cf ref refs reference references context background e.g. like unlike similar as per but
  whether how what which where when if unless because so since while than part before by
  used tracked split discussed described reported mentioned i i've`);
const KINDS = wordSet('issue issues pr prs pull request requests ticket tickets task bug story upstream both');
/** These can stand between a description and its reference, as in "the API from #2". */
const CONNECTORS = wordSet('in from on ( merging landing completing finishing fixing resolving closing');
/** "The completion of #2" is a blocker, but "a subtask of #2" is not. */
const OUTCOMES = wordSet('completion merge merging landing outcome result resolution release');
const ENTRY_CONNECTORS = wordSet(': - | needs need after merge land complete finish');
const DETERMINERS = wordSet(`the a an on ${CODE}`);
/** These can stand beside "Dependencies" in a title without changing its sense. */
const NEUTRAL = wordSet(`and or this is are it the these following below hard open known external internal technical
  other current required needs merge first list`);
const isRef = (word) => typeof word === 'object';
const isPhrase = (word) => word === DEPENDS || word === DEPENDENCIES;
const changesSubject = (word) => OTHER_RELATIONS.has(word) || NOTHING.has(word) || ASIDES.has(word);
const isNeutral = (word) => NEUTRAL.has(word) || KINDS.has(word) || (typeof word === 'string' && /^\d+$/.test(word));
/** Each part keeps the word that ends it. */
function split(words, ends) {
    const parts = [[]];
    for (const word of words) {
        parts.at(-1)?.push(word);
        if (ends.has(word))
            parts.push([]);
    }
    return parts.filter((part) => part.length > 0);
}
function upTo(words, isEnd) {
    const end = words.findIndex(isEnd);
    return end < 0 ? words : words.slice(0, end);
}
const isListing = (word) => isRef(word) || SEPARATORS.has(word) || KINDS.has(word);
/** Drops remarks in brackets, but not brackets that only list references. It stops at a bracket opened earlier. */
function withoutRemarks(words) {
    const kept = [];
    const opened = [];
    for (const word of words) {
        if (word === '(')
            opened.push(kept.length);
        if (word !== ')') {
            kept.push(word);
            continue;
        }
        const start = opened.pop();
        if (start === undefined)
            break;
        if (opened.length > 0 || !kept.slice(start + 1).every(isListing))
            kept.length = start;
    }
    return kept;
}
const meaningOf = (words) => withoutRemarks(words).filter((word) => word === STRUCK || !MARKS.has(word));
const startsWithRef = (words) => isRef(words.find((word) => !KINDS.has(word) && !COLONS.has(word)));
/** Whether the words between a verb and a reference describe that issue, or lead somewhere else. */
function introduces(lead, place) {
    const words = lead.filter((word) => !KINDS.has(word));
    if (words.every((word) => MARKS.has(word) || DETERMINERS.has(word) || word === 'following'))
        return true;
    const last = words.at(-1);
    if (last === 'of')
        return OUTCOMES.has(words.at(-2));
    // "Needed for: #3" names an issue that waits for this one.
    if (last === ':' && words.at(-2) === 'for')
        return false;
    if (place === 'entry')
        return words.length <= 16 && (CONNECTORS.has(last) || ENTRY_CONNECTORS.has(last));
    if (words.length > 7 || words.includes('|'))
        return false;
    return last === '(' || (CONNECTORS.has(last) && (place === 'first' || DETERMINERS.has(words[0])));
}
/** The references in a list such as "#2 (the API), the client from #3 and #4", up to where the subject changes. */
function listed(words, start) {
    const found = [];
    for (const [index, part] of split(withoutRemarks(words), SEPARATORS).entries()) {
        const lead = upTo(part, isRef);
        const run = upTo(part.slice(lead.length), (word) => !isRef(word) && word !== '-' && word !== STRUCK);
        const tail = part.slice(lead.length + run.length);
        if (lead.some(changesSubject) || (index > 0 && isRef(run.at(-1)) && VERBS.has(tail[0])))
            break;
        if (run.length > 0) {
            // After words that named no issue, as in "the theme, and #4 shows how", only a bare reference counts.
            const isStray = index > 0 &&
                !found.length &&
                lead.at(-1) !== '(' &&
                !tail.every((word) => MARKS.has(word) || SEPARATORS.has(word));
            if (isStray || !introduces(lead, index > 0 ? 'later' : start))
                break;
            for (const word of run)
                if (isRef(word))
                    found.push(word);
        }
        if (tail.some((word) => isRef(word) || OTHER_RELATIONS.has(word) || word === DEPENDS))
            break;
    }
    return found;
}
/** Whether the verb at `at` is affirmed of this issue, and not denied or said of another. */
function isAffirmed(sentence, at, aboutAnother) {
    const before = sentence.slice(Math.max(0, at - LOOK_BACK), at);
    while (AUXILIARIES.has(before.at(-1)))
        before.pop();
    const [previous, last] = [before.at(-2), before.at(-1)];
    const clause = before.slice(before.findLastIndex((word) => CLAUSE_STARTS.has(word)) + 1);
    if (DENIALS.has(last) || clause.some((word) => CONDITIONS.has(word)))
        return false;
    if (last === 'this' || previous === 'this')
        return true;
    if (aboutAnother || clause.some(isRef) || (last === '(' && isRef(previous)))
        return false;
    return !((last === 'which' || last === 'that') && (before.some(isRef) || DENIALS.has(previous)));
}
/** Whether the noun at `at` labels what follows, as in "Dependencies: #2" but not "Update dependencies: #2". */
function isLabel(sentence, at) {
    const before = sentence
        .slice(Math.max(0, at - LOOK_BACK), at)
        .findLast((word) => !isNeutral(word) && !isPhrase(word) && word !== '/');
    const next = sentence[at + 1];
    return ((before === undefined || CLAUSE_STARTS.has(before)) &&
        (COLONS.has(next) || isRef(next) || next === 'is' || next === 'are'));
}
/** Each affirmed phrase of a sentence, as the words that follow it up to and including the next phrase. */
function* objectsIn(sentence) {
    if (sentence.at(-1) === '?')
        return;
    const aboutAnother = startsWithRef(sentence);
    const places = sentence.flatMap((word, at) => word === DEPENDS || (word === DEPENDENCIES && isLabel(sentence, at)) ? [at] : []);
    for (const [index, at] of places.entries()) {
        const start = sentence[at + 1] === 'is' || sentence[at + 1] === 'are' ? at + 2 : at + 1;
        if (isAffirmed(sentence, at, aboutAnother))
            yield sentence.slice(start, (places[index + 1] ?? Infinity) + 1);
    }
}
/** The subject of "#2 blocks this". */
function blockingSubject(sentence) {
    const subject = upTo(sentence, (word) => !isListing(word));
    const [verb, object] = sentence.slice(subject.length);
    return verb === 'blocks' && object === 'this' && sentence.at(-1) !== '?' ? subject.filter(isRef) : [];
}
/** The issues that the line says, in so many words, that this issue waits for. */
function statedBlockers(line) {
    return split(line, SENTENCE_ENDS).flatMap((sentence) => [
        ...blockingSubject(sentence),
        ...[...objectsIn(sentence)].flatMap((object) => listed(object, 'first')),
    ]);
}
/** The issues that a line names when it stands under a title such as "Dependencies". */
function listedBlockers(line) {
    const [sentence = []] = split(line, SENTENCE_ENDS);
    const lead = upTo(sentence, isRef);
    if (lead.includes(DEPENDS) || sentence.at(-1) === '?')
        return [];
    const after = sentence.slice(lead.length + 1).filter((word) => !AUXILIARIES.has(word) && word !== 'a');
    const [first, second] = after.filter((word) => !MARKS.has(word));
    const pointsBack = after[0] === DEPENDS || (first === DEPENDS && second === 'this');
    const isWaived = (first === 'not' || first === 'non') &&
        (second === 'blocking' || second === 'required' || second === DEPENDENCIES);
    return pointsBack || isWaived || first === 'related' || first === 'optional'
        ? []
        : listed(sentence, 'entry');
}
const isNeutralTitle = (words) => meaningOf(words).every(isNeutral);
function isBlockersTitle(words) {
    const meaning = meaningOf(words);
    return (meaning.some(isPhrase) &&
        meaning.every((word) => isPhrase(word) || isNeutral(word)) &&
        meaning.at(-1) !== 'this' &&
        !words.some(isRef));
}
/** Whether the line announces blockers that follow it, as "This depends on the following:" does. */
function leadsIn(line) {
    if (isBlockersTitle(line))
        return true;
    const sentence = split(line, SENTENCE_ENDS).at(-1) ?? [];
    const at = sentence.lastIndexOf(DEPENDS);
    const rest = sentence.slice(at + 1);
    if (at < 0 || (rest.length > 0 && rest.at(-1) !== ':') || rest.includes('this'))
        return false;
    return isNeutralTitle(rest) && isAffirmed(sentence, at, startsWithRef(sentence));
}
/** Whether a line among blockers says that there are none, or announces issues of another kind. */
function leadsAway(line) {
    if (line.some(isRef))
        return line[0] === 'none' || line[0] === 'nothing';
    const announces = line.at(-1) === ':' || line.length <= 3;
    return (NOTHING.has(line[0]) ||
        (announces && line.some((word) => OTHER_RELATIONS.has(word) || word === DEPENDS || word === 'see')));
}
/** Whether a line is short enough to be a title in bold, such as "Tasks", and has a subject of its own. */
function isOtherTitle(line) {
    return (!line.some((word) => isRef(word) || word === STRUCK) &&
        meaningOf(line).length <= 3 &&
        !isNeutralTitle(line));
}
/** The issues that a task-list item stands for: those that open it, or that close it after a colon or in brackets. */
function tasksNamedBy(line) {
    if (startsWithRef(line))
        return upTo(line.slice(line.findIndex(isRef)), (word) => !isListing(word)).filter(isRef);
    // A box in the first person is a template's, as in "I have read the guide (#100)".
    if (line[0] === 'i' || line[0] === "i've" || line[0] === "i'm")
        return [];
    const own = upTo(line, (word) => word === DEPENDS);
    const words = own.slice(0, own.findLastIndex((word) => !MARKS.has(word)) + 1);
    const opener = words.findLastIndex((word) => !isListing(word));
    const label = words[opener - 1];
    if (label === undefined || !(words[opener] === '(' || COLONS.has(words[opener])))
        return [];
    const isAside = words[opener] !== '(' &&
        (changesSubject(label) || label === DEPENDENCIES || label === 'to' || label === 'also');
    return isAside ? [] : words.slice(opener).filter(isRef);
}

;// CONCATENATED MODULE: ./.compiled/src/protocol/issue-body.js
/**
 * Finds the issues that a body names as its blockers and as its tasks. It reads English only, and prefers
 * missing a blocker to inventing one, since a false blocker keeps an issue from ever being worked on.
 *
 * This module loads a Markdown parser. Import it dynamically, once `mayReferToIssues` has said yes.
 */


/** `repo` is the issue's own repository, as owner/name. Each list is in the body's order, with no repeats. */
function referencesIn(body, repo) {
    const found = { blockers: [], tasks: [] };
    readBlocks(blocksOf(body, repo), 'own', found);
    return { blockers: distinct(found.blockers.flat(), repo), tasks: distinct(found.tasks.flat(), repo) };
}
/** GitHub ignores the case of a repository's name. The issue's own is spelt as the caller spelt it. */
function distinct(refs, home) {
    const byKey = new Map();
    for (const { repo, number } of refs) {
        const name = repo.toLowerCase();
        const key = `${name}#${number}`;
        if (!byKey.has(key))
            byKey.set(key, { repo: name === home.toLowerCase() ? home : repo, number });
    }
    return [...byKey.values()];
}
function readLine(line, topic, found) {
    if (topic === 'blockers')
        found.blockers.push(listedBlockers(line));
    if (topic !== 'another')
        found.blockers.push(statedBlockers(line));
}
/** A heading sets the topic until the next heading. A lead-in line sets it for the rest of its block or the next. */
function readBlocks(blocks, outer, found, inItem = false) {
    let section = outer;
    let blockersLevel = Infinity;
    let ledIn = false;
    for (const block of blocks) {
        let topic = ledIn ? 'blockers' : section;
        ledIn = false;
        if (block.kind === 'heading' && outer !== 'another') {
            const { level, words } = block;
            if (level <= blockersLevel)
                blockersLevel = leadsIn(words) ? level : Infinity;
            const namesBlockers = leadsIn(words) || (level > blockersLevel && isNeutralTitle(words));
            section = namesBlockers ? 'blockers' : startsWithRef(words) ? 'another' : outer;
            readLine(words, 'own', found);
        }
        else if (block.kind === 'text' && topic !== 'another') {
            for (const line of block.lines) {
                readLine(line, topic, found);
                ledIn = leadsIn(line);
                if (ledIn)
                    topic = 'blockers';
                else if (topic === 'blockers' && (leadsAway(line) || (!inItem && isOtherTitle(line))))
                    topic = section = 'own';
            }
        }
        else if (block.kind === 'list') {
            for (const item of block.items)
                readItem(item, topic, found);
        }
        else if (block.kind === 'table' && topic !== 'another')
            readTable(block.rows, topic, found);
        else if (block.kind === 'rule')
            section = outer;
    }
}
function readItem({ box, blocks }, topic, found) {
    const line = (blocks[0]?.kind === 'text' ? blocks[0].lines[0] : undefined) ?? [];
    if (topic === 'blockers') {
        if (box === 'ticked')
            return;
        // What is nested under a blocker describes it. What is nested under mere words is more blockers.
        if (line.some(isRef))
            readLine(line, topic, found);
        else
            readBlocks(blocks, topic, found, true);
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
function readTable([header = [], ...rows], topic, found) {
    const join = (cells) => cells.flatMap((cell) => [...cell, '|']);
    const column = header.findIndex(isBlockersTitle);
    const hasColumn = column >= 0 && !header.flat().some(isRef);
    const rowTopic = hasColumn || header.some(leadsAway) ? 'own' : topic;
    readLine(join(header), 'own', found);
    for (const row of rows) {
        const isOwn = column === 0 || (rows.length === 1 && !row.slice(0, column).flat().some(isRef));
        if (hasColumn && isOwn)
            readLine(row[column] ?? [], 'blockers', found);
        else
            readLine(join(row), rowTopic, found);
    }
}


/***/ })

};
