import type { Target } from '../../protocol/target.js';
import { DAY } from '../../protocol/time.js';
import type { Issue } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Listing, Page } from '../ports.js';

/**
 * How long after its last change a closed issue with no live record is checked for a label that came late.
 * The check costs a request, and people leave their own labels on closed issues for good.
 */
const CLOSED_CHECKED_FOR = 2 * DAY;

export interface Labelled {
  open: Issue[];
  /** The closed ones that have changed lately. */
  closed: number[];
}

/** The issues that have the claim label. The first page is read once, and the rest only as far as they are needed. */
export class LabelledIssues {
  private listing: Promise<Listing> | undefined;

  constructor(private readonly context: Context) {}

  async countOpen(): Promise<number> {
    return (await this.first()).pages[0]?.total ?? 0;
  }

  /** It stops once it has as many as there are beside the open ones that are `known`. */
  async beside(known = new Set<Target>()): Promise<Labelled> {
    const { board } = this.context;
    const { pages, closed } = await this.first();
    const open: Issue[] = [];
    for (let page: Page | undefined = pages[0]; page;) {
      open.push(...page.issues.filter(({ number }) => !known.has(number)));
      page =
        page.next && page.total > known.size + open.length
          ? (await board.list([page.next])).pages[0]
          : undefined;
    }
    const recent = closed.filter(({ updatedAt }) => this.context.now() - updatedAt < CLOSED_CHECKED_FOR);
    return { open, closed: recent.map(({ number }) => number) };
  }

  private first(): Promise<Listing> {
    const { context } = this;
    return (this.listing ??= context
      .loadSettings()
      .then(({ settings: { label } }) => context.board.list([{ labels: [label] }], { closedWith: label })));
  }
}
