/** The words with which work goes out: the message of the leftovers' commit, and the text of its pull request. */
import type { Context } from '../../claims/context.js';
import { WORKFLOWS } from '../../protocol/chain/delivery.js';
import {
  type Account,
  type Evidence,
  laterAccount,
  type Proposal,
  pullBody,
  type PullText,
  titleFrom,
  whyDraft,
} from '../../protocol/chain/proposal.js';
import { withRunCost } from '../../protocol/chain/run-end.js';
import { OTHER_SETTINGS_PATH, SETTINGS_PATH } from '../../protocol/settings.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { PRESETS } from '../agents/registry.js';
import type { Saved } from './save.js';
import { EARLIER_EDITS } from './workspace.js';

const agentText = () => import('../../protocol/chain/agent-text.js');

/** The names of the files and folders that decide what workflows and agents do, wherever they lie. */
const SENSITIVE = [
  ...[WORKFLOWS, '.github/actions', SETTINGS_PATH, OTHER_SETTINGS_PATH],
  ...Object.values(PRESETS).flatMap(({ settings, instructions }) => [...settings, ...instructions]),
];

/** The subjects of our own commits say nothing about the work. */
const untitled = (target: Target) => `Work on ${nameOf(target)}`;

export async function commitMessage(target: Target, { title, summary }: Account = {}): Promise<string> {
  const body = summary ? (await agentText()).commitBody(summary) : '';
  return `${titleFrom(target, title, untitled(target))}\n\n${body}`.trimEnd();
}

/** What is said of some work: in a pull request that is opened or made ready, or else in a comment on it. */
export interface Offer {
  text: PullText;
  account?: string;
  draftCause: ReturnType<typeof whyDraft>;
}

export async function offerOf(
  context: Context,
  { delivery, pushed }: Saved,
  { changed, ...proposal }: Proposal & { head: string; changed: string[] },
): Promise<Offer> {
  const { target, record, seen, workspace } = pushed;
  const { title, summary, report, head } = proposal;
  const evidence: Evidence = {
    ...proposal,
    target,
    summary: summary && (await agentText()).harmlessMarkdown(summary),
    cost: withRunCost(record, { at: 0, report }).chain.cost,
    sensitive: changed.filter((path) => SENSITIVE.some((name) => `/${path}/`.includes(`/${name}/`))),
    remark: delivery.remark,
    reworks: (await context.loadSettings()).settings['max-reworks'] > 0,
  };
  const subject = title ? undefined : await workspace.onlySubject(head);
  const isOurs = subject === untitled(target) || subject === EARLIER_EDITS;
  return {
    text: {
      title: titleFrom(target, title, isOurs ? undefined : subject, seen.issue?.title, String(target)),
      body: pullBody(evidence),
    },
    account: laterAccount(evidence),
    draftCause: whyDraft(proposal, head),
  };
}
