import type { components } from '@octokit/openapi-types';
import { PARKED_LABEL } from '../protocol/settings.js';
import type { Graph } from './graph.js';

type Label = components['schemas']['label'];

const WRITE = { to: 'create a label', needs: 'issues: write' };

/** Keeps the node IDs of labels, which mutations need. Most come with the read of an issue, and cost no request. */
export class Labels {
  private readonly ids = new Map<string, string>();
  /** Whether every label of the repository has been seen. */
  complete = false;

  constructor(private readonly graph: Graph) {}

  learn(labels: { name: string; id: string }[]): void {
    for (const { name, id } of labels) this.ids.set(name.toLowerCase(), id);
  }

  /** Gives the label's ID, and creates the label if it is missing. */
  async idOf(name: string): Promise<string> {
    const id =
      this.ids.get(name.toLowerCase()) ??
      (this.complete ? undefined : await this.find(name)) ??
      (await this.create(name));
    this.learn([{ name, id }]);
    return id;
  }

  async create(name: string): Promise<string> {
    const { client, path } = this.graph;
    const look =
      name === PARKED_LABEL
        ? { color: 'd93f0b', description: 'Agents skip this issue until a person removes the label' }
        : { color: 'fbca04', description: 'An agent has claimed this issue' };
    const { status, data } = await client.rest<Label>(
      { method: 'POST', path: `${path}/labels`, body: { name, ...look } },
      { ...WRITE, accept: [422] },
    );
    // 422 usually means that another writer has just created it.
    const id = status === 422 ? await this.find(name) : data.node_id;
    if (id === undefined)
      throw new Error(`GitHub does not accept "${name}" as a label. Choose another name.`);
    return id;
  }

  private async find(name: string): Promise<string | undefined> {
    const { client, path } = this.graph;
    const { status, data } = await client.rest<Label>(
      { method: 'GET', path: `${path}/labels/${encodeURIComponent(name)}` },
      { to: 'read a label', needs: 'issues: read', accept: [404] },
    );
    return status === 404 ? undefined : data.node_id;
  }
}
