import type { Probot } from 'probot';
import { PARKED_LABEL } from '../protocol/settings.js';
import { sameName } from '../protocol/text.js';
import type { Installations } from './installations.js';
import type { RepoJob } from './queue.js';

interface Webhook {
  repository: { full_name: string };
  installation?: { id: number } | null;
}

/** Turns deliveries into changes to look at. It answers at once, since GitHub waits 10 seconds and never delivers again. */
export function listen(app: Probot, installations: Installations): void {
  const note = ({ repository, installation }: Webhook, amend: (job: RepoJob) => void) => {
    if (installation) void installations.get(installation.id).queue.add(repository.full_name, amend);
  };
  app.on('workflow_run.completed', ({ payload }) =>
    note(payload, (job) => job.endedRuns.add(payload.workflow_run.id)),
  );
  app.on(['issues.closed', 'issues.unlabeled'], ({ payload }) =>
    note(payload, (job) => job.changedIssues.add(payload.issue.number)),
  );
  app.on('issue_comment.created', ({ payload }) => {
    // Only a person's comment on a parked issue can answer a question, so any other costs no request.
    const parked = payload.issue.labels.some(({ name }) => sameName(name, PARKED_LABEL));
    if (parked && payload.sender.type !== 'Bot')
      note(payload, (job) => job.changedIssues.add(payload.issue.number));
  });
  app.on(['issues.labeled', 'issues.reopened'], ({ payload: { repository, installation, issue } }) => {
    // Only a closed issue's record is archived, so a late label on any other is beside a live record.
    const wasClosed = issue.state === 'closed' || issue.state_reason === 'reopened';
    if (installation && wasClosed) installations.get(installation.id).watched.add(repository.full_name);
  });
  app.on('pull_request.closed', ({ payload }) => note(payload, (job) => (job.pullClosed = true)));
}
