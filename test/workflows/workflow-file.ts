import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { releasedFile } from '../upgrade/old-bundles.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const ACTION = 'OWNER/issue-claims@main';

export interface Step {
  uses?: string;
  run?: string;
  with?: Record<string, unknown>;
}

export interface Workflow {
  name: string;
  on: Record<string, { inputs?: Record<string, { required?: boolean }>; workflows?: string[] } | null>;
  permissions: Record<string, 'read' | 'write'>;
  jobs: Record<string, { steps: Step[]; [key: string]: unknown }>;
}

export function workflowsIn(folder: string): [file: string, text: string][] {
  return readdirSync(join(ROOT, folder))
    .filter((file) => file.endsWith('.yml'))
    .map((file) => [file, readFileSync(join(ROOT, folder, file), 'utf8')]);
}

export function example(file: string): Workflow {
  return parse(readFileSync(join(ROOT, 'examples', file), 'utf8'));
}

/** An example as a release had it. The default is the first. */
export function releasedExample(file: string, commit?: string): Workflow {
  return parse(releasedFile(`examples/${file}`, commit));
}

export function stepsOf({ jobs }: Workflow): Step[] {
  return Object.values(jobs).flatMap(({ steps }) => steps);
}

/** In the simulator's names. As on GitHub, whatever a workflow leaves out is withheld. */
export function permissionsOf(workflow: Workflow): Record<string, 'none' | 'read' | 'write'> {
  const { permissions = workflow.permissions } = Object.values(workflow.jobs)[0];
  const declared = Object.entries(permissions).map(([scope, level]) => [scope.replace('-', '_'), level]);
  const none = {
    actions: 'none',
    contents: 'none',
    issues: 'none',
    pull_requests: 'none',
    checks: 'none',
    statuses: 'none',
  };
  return { ...none, ...Object.fromEntries(declared) };
}
