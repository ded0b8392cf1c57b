import { doctor } from '../claims/doctor.js';
import { probe } from '../claims/probe.js';
import { unselectableWork } from '../claims/unselectable.js';
import { clip, counted } from '../protocol/text.js';
import { targetJson } from './claim-view.js';
import { describeScope, required, scopeOf, type Command } from './invocation.js';
import { markdownTable } from './table.js';

export const probeCommand: Command = {
  about: 'Say whether work on a target is fresh, under way or done. It writes nothing.',
  target: 'required',
  options: [],
  async perform(invocation) {
    const target = required(invocation.target, 'probe');
    const { signals, verdict } = await probe(invocation.connect(), target);
    const failure = signals.find(({ value }) => value === 'unknown');
    return {
      lines: [
        ...signals.map(
          ({ name, value, detail }) => `SIGNAL ${name}: ${value}${detail ? ` (${detail})` : ''}`,
        ),
        `VERDICT: ${verdict}`,
      ],
      json: { ...targetJson(target), verdict, signals },
      outputs: { verdict },
      shortfall: failure
        ? { kind: 'failed', message: failure.detail }
        : verdict === 'FRESH'
          ? undefined
          : { kind: 'not-fresh' },
      summary: `**${verdict}**\n\n${markdownTable(
        ['Signal', 'Value', 'Detail'],
        signals.map(({ name, value, detail = '' }) => [name, value, detail]),
      )}`,
    };
  },
};

export const unselectableCommand: Command = {
  about: 'List the open issues that `next` cannot pick, each with its reason.',
  target: 'none',
  options: ['milestone', 'labels'],
  async perform(invocation) {
    const found = await unselectableWork(invocation.connect(), scopeOf(invocation.options));
    const rows = found.map(
      ({ issue, reasons }) =>
        [`#${issue.number}`, clip(issue.title, 60), reasons.map(({ why }) => why).join('; ')] as const,
    );
    const unread = found.flatMap(({ reasons }) => reasons).find(({ code }) => code === 'unknown');
    const none = `No open issue${describeScope(invocation.options)} is out of reach of next.`;
    if (rows.length === 0) invocation.report.info(none);
    return {
      lines: rows.map(([name, title, why]) => `${name} ${title}: ${why}`),
      json: {
        issues: found.map(({ issue, reasons }) => ({ issue: issue.number, title: issue.title, reasons })),
      },
      shortfall: unread && { kind: 'failed', message: `The list is incomplete: ${unread.why}` },
      summary:
        rows.length > 0
          ? markdownTable(
              ['Issue', 'Title', 'Why'],
              rows.map((row) => [...row]),
            )
          : none,
    };
  },
};

export const doctorCommand: Command = {
  about: "Check the token's permissions and the settings, and prove the atomic swap on a scratch ref.",
  target: 'none',
  options: [],
  async perform(invocation) {
    const checks = await doctor(invocation.connect);
    const failed = checks.filter(({ status }) => status === 'failed');
    const marks = { ok: '[ok]  ', warning: '[warn]', failed: '[FAIL]' };
    const [first] = failed;
    return {
      lines: checks.map(({ name, status, detail }) => `${marks[status]} ${name}: ${detail}`),
      json: { ok: !first, checks },
      shortfall: first && {
        kind: 'failed',
        message: `${counted(failed.length, 'check')} failed. ${first.name}: ${first.detail}`,
      },
      summary: markdownTable(
        ['Check', 'Result', 'Detail'],
        checks.map(({ name, status, detail }) => [name, status, detail]),
      ),
    };
  },
};
