import type { Probot } from 'probot';
import type { Job, RepoQueue } from './queue.js';

interface Delivery {
  repository: { full_name: string };
  installation?: { id: number } | null;
}

/** Turns deliveries into changes to look at. It answers at once, since GitHub waits 10 seconds and never delivers again. */
export function listen(app: Probot, queue: RepoQueue): void {
  const note = ({ repository, installation }: Delivery, amend: (job: Job) => void) => {
    if (installation) void queue.add({ repo: repository.full_name, installation: installation.id }, amend);
  };
  app.on('workflow_run.completed', ({ payload }) =>
    note(payload, (job) => job.endedRuns.add(payload.workflow_run.id)),
  );
  app.on(['issues.closed', 'issues.unlabeled'], ({ payload }) =>
    note(payload, (job) => job.changedIssues.add(payload.issue.number)),
  );
  app.on('pull_request.closed', ({ payload }) => note(payload, (job) => (job.pullClosed = true)));
}
