import { createContext, type Context } from '../../claims/context.js';
import { refOf } from '../../protocol/record/storage.js';
import { DEFAULTS, PARKED_LABEL } from '../../protocol/settings.js';
import { sameName } from '../../protocol/text.js';
import { saying, type Checklist } from './checklist.js';
import { Cycle } from './cycle.js';
import { checkDelivery, type WithScratchClone } from './delivery.js';
import { scratchRefs, trySeveralRefs } from './ledger.js';

const NEEDED = ['settings', 'issues: write', 'contents: write'];
const BODY = 'Opened by `issue-claims doctor --live` to try a claim. It is no work, and is safe to close.';

/** Opens the scratch issue, with labels that keep `next` away from its first moment. It gives its number even if that check fails. */
async function open(
  context: Context,
  list: Checklist,
  name: string,
  label: string,
): Promise<number | undefined> {
  const { access } = context;
  // Without a record, the repository's own claim label counts as applied by hand, whatever the skip labels are.
  const guards = [(await context.loadSettings()).settings.label, PARKED_LABEL];
  let number: number | undefined;
  await list.run('scratch issue', async () => {
    for (const each of [label, PARKED_LABEL]) await access.writeLabel(each);
    const issue = await access.openIssue({ title: `issue-claims ${name}`, body: BODY, labels: guards });
    number = issue.number;
    if (!guards.every((guard) => issue.labels.some((one) => sameName(one, guard))))
      throw new Error(
        `GitHub dropped the labels of #${number}. The token needs the permission "issues: write".`,
      );
    return `opened #${number}, with ${guards.join(' and ')} so that next passes it over`;
  });
  return number;
}

/** Takes a scratch issue through a claim's whole life, and then removes all but the closed issue. No check throws, so it is always closed. */
export async function checkLive(
  connect: () => Context,
  list: Checklist,
  withClone: WithScratchClone,
): Promise<void> {
  const context = connect();
  const { access } = context;
  const missing = NEEDED.find((check) => !list.passed(check));
  if (missing !== undefined) {
    list.add('scratch issue', 'skipped', `it needs the check "${missing}" to pass`);
    return;
  }
  const nonce = context.runtime.nonce();
  const [name, label] = [`doctor-${nonce}`, `Doctor-${nonce}`];
  // The scratch claim has settings of its own, so it wakes no workflow, and no resting pool refuses it.
  const settings = { ...DEFAULTS, label, pool: name };
  const apart = () => createContext(connect(), {}, () => Promise.resolve({ settings }));

  const canDelete = list.passed('delete');
  const refs = scratchRefs(name);
  await list.run('several refs', () => trySeveralRefs(context, name, { canDelete }));
  refs.push(...(await checkDelivery(context, list, { name, withClone })));

  const number = await open(context, list, name, label);
  if (number !== undefined) {
    const cycle = new Cycle(apart, number, label);
    await list.run(
      'race',
      list.given('scratch issue', () => cycle.race()),
    );
    list.checks.push(...cycle.lags);
    await list.run(
      'label and comment',
      list.given('race', () => cycle.shown()),
    );
    await list.run(
      'label author',
      list.given('label and comment', () => cycle.vouched()),
    );
    // It is closed while still held. After the release, a sweep would take the repository's claim label for a leftover.
    const closed = await list.run(
      'close',
      saying(`closed #${number}`, () => access.closeIssue(number, [label])),
    );
    await list.run(
      'release',
      list.given(closed ? 'race' : 'close', () => cycle.release()),
    );
    await list.run(
      'edit history',
      list.given('release', () => cycle.editHistory()),
    );
    await list.run(
      'archive',
      list.given('release', () => cycle.archive()),
      { vital: canDelete },
    );
    refs.push(refOf(number), ...cycle.archived);
  }

  const cleanUp = async () => {
    for (const ref of new Set(refs)) await access.discard(ref);
    await access.deleteLabel(label);
  };
  await list.run('clean-up', saying('deleted the scratch refs and the scratch label', cleanUp), {
    vital: false,
  });
}
