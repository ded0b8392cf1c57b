import type { Access } from '../claims/ports.js';
import { refOf } from '../protocol/refs.js';
import { encodePath, type Graph } from './graph.js';
import type { Labels } from './labels.js';
import { workflowPath } from './runs.js';

export function accessTrials({ client, repo, path }: Graph, labels: Labels): Access {
  return {
    async writeLabel(name) {
      await labels.create(name);
    },
    async dispatch() {
      // GitHub checks the permission before it looks for the workflow, and this one does not exist.
      const file = `doctor-${client.runtime.nonce()}.yml`;
      await client.rest(
        { method: 'POST', path: `${workflowPath({ repo, file })}/dispatches`, body: { ref: 'none' } },
        { to: 'dispatch workflows', needs: 'actions: write', accept: [404, 422] },
      );
    },
    async findWorkflow(file) {
      await client.rest(
        { method: 'GET', path: workflowPath({ repo, file }) },
        { to: `find ${file}`, needs: 'actions: read' },
      );
    },
    async discard(target) {
      await client.rest(
        { method: 'DELETE', path: `${path}/git/refs/${encodePath(refOf(target))}` },
        { to: `delete refs/${refOf(target)}`, needs: 'contents: write', accept: [404, 422] },
      );
    },
  };
}
