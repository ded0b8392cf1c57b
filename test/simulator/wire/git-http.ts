import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { Refusal, type SimResponse } from '../messages.js';
import type { Simulator } from '../simulator.js';
import { authorize, read, write } from '../state/access.js';
import { ZERO_OID } from '../state/git-objects.js';
import type { Credential } from '../state/identities.js';
import { type PushedRef, pushRefusal } from '../state/push-rules.js';
import type { Repo } from '../state/repo.js';
import type { Outcome } from './faults.js';
import { type Batch, batch, LFS_BATCH, LFS_STORAGE, lfsAnswer, storage } from './lfs-http.js';
import { ObjectStore, type Received } from './object-store.js';
import type { LogEntry } from './request-log.js';

const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs\?service=)?(git-(?:upload|receive)-pack)$/;
const CAPABILITIES = 'report-status delete-refs side-band-64k quiet atomic ofs-delta object-format=sha1';
const FLUSH = '0000';

export const isGitRequest = ({ url = '' }: IncomingMessage) =>
  [GIT_PATH, LFS_BATCH, LFS_STORAGE].some((path) => path.test(url));

const packet = (text: string) => (Buffer.byteLength(text) + 4).toString(16).padStart(4, '0') + text;

/** The bodies of git's answers are bytes, which travel as Latin-1 text. */
function answer(type: string, ...parts: (string | Buffer)[]): SimResponse {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part))).toString('latin1');
  return { status: 200, headers: { 'content-type': `application/x-${type}` }, body };
}

function refusal(status: number, body: string): SimResponse {
  const challenge = status === 401 && { 'www-authenticate': 'Basic realm="GitHub"' };
  return { status, headers: { 'content-type': 'text/plain', ...challenge }, body };
}

function tokenOf({ headers }: IncomingMessage): string | undefined {
  if (headers.authorization === undefined) return undefined;
  const [, encoded = ''] = /^basic (.+)$/i.exec(headers.authorization) ?? [];
  const [user = '', password] = Buffer.from(encoded, 'base64').toString().split(':');
  return password || user;
}

function advertisement({ git }: Repo): string {
  const refs = git.isEmpty ? [{ name: 'capabilities^{}', sha: ZERO_OID }] : git.refs('refs/');
  const lines = refs.map(({ name, sha }, at) => packet(`${sha} ${name}${at ? '' : `\0${CAPABILITIES}`}\n`));
  return lines.join('') + FLUSH;
}

/** Takes a push apart into its commands, the capabilities that it asks for, and its pack. */
function parsePush(body: Buffer) {
  const lines: string[] = [];
  let at = 0;
  for (let size; (size = parseInt(body.toString('latin1', at, at + 4), 16)); at += size)
    lines.push(body.toString('utf8', at + 4, at + size));
  const commands = lines
    .filter((line) => !line.startsWith('shallow '))
    .map((line) => line.trim().split('\0'));
  const oid = (text?: string) => (text === ZERO_OID ? undefined : text);
  const refs = commands.map(([command = '']) => {
    const [before, after, name = ''] = command.split(' ');
    return { name, before: oid(before), after: oid(after) };
  });
  return { refs, asked: commands[0]?.[1]?.split(' ') ?? [], pack: body.subarray(at + 4) };
}

/** Git's smart HTTP protocol on the simulator's own refs. Real git packs and unpacks the objects. */
export class GitHttp {
  #store: ObjectStore | undefined;
  /** In version 2 of the protocol the first answer names no ref, and so never changes. */
  #capabilities: Buffer | undefined;

  constructor(private readonly sim: Simulator) {}

  async exchange(incoming: IncomingMessage): Promise<Outcome> {
    const { sim } = this;
    const { method = 'GET', url = '' } = incoming;
    const [path = '', search = ''] = url.split('?');
    const entry: LogEntry = {
      method,
      path,
      search,
      graphql: undefined,
      body: undefined,
      token: tokenOf(incoming),
      write: path.endsWith('/git-receive-pack'),
      status: undefined,
      start: performance.now(),
      end: undefined,
    };
    if (sim.log.enabled) sim.log.git.push(entry);
    const proceed = await this.#prepare(incoming, entry.token);
    const effect = sim.faults.strike(entry);
    const outcome = effect ? await effect(entry, proceed) : proceed();
    Object.assign(entry, { status: outcome === 'reset' ? 0 : outcome.status, end: performance.now() });
    return outcome;
  }

  close(): void {
    this.#store?.close();
  }

  /** Does all that takes time. The function given back takes effect in one step, as the API's requests do. */
  async #prepare(incoming: IncomingMessage, token: string | undefined): Promise<() => SimResponse> {
    const [, fullName = '', advertises, service] = GIT_PATH.exec(incoming.url ?? '') ?? [];
    const raw = await buffer(incoming);
    const body = incoming.headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw;
    if (!service) return this.#lfs(incoming, token, body);
    const pushes = service === 'git-receive-pack';
    const admitted = this.#admit(incoming, fullName, token, pushes);
    if ('status' in admitted) return () => admitted;

    const { repo, credential } = admitted;
    const banner = packet(`# service=${service}\n`) + FLUSH;
    const type = `${service}-${advertises ? 'advertisement' : 'result'}`;
    if (pushes && advertises) return () => answer(type, banner, advertisement(repo));
    const store = (this.#store ??= new ObjectStore());
    if (pushes) return this.#receive(store, repo, credential, body);
    const protocol = String(incoming.headers['git-protocol'] ?? '');
    const args = ['upload-pack', '--stateless-rpc', ...(advertises ? ['--advertise-refs'] : []), '.'];
    const run = () => store.run(repo.git, repo.defaultBranch, args, body, protocol);
    const output =
      advertises && protocol === 'version=2' ? (this.#capabilities ??= await run()) : await run();
    return () => answer(type, advertises ? banner : '', output);
  }

  #lfs(incoming: IncomingMessage, token: string | undefined, body: Buffer): () => SimResponse {
    const [, fullName = '', oid] =
      LFS_STORAGE.exec(incoming.url ?? '') ?? LFS_BATCH.exec(incoming.url ?? '') ?? [];
    if (oid) return () => storage(this.sim.findRepo(fullName), oid, incoming, body);
    const asked = JSON.parse(body.toString()) as Batch;
    const admitted = this.#admit(incoming, fullName, token, asked.operation === 'upload');
    return () =>
      'status' in admitted
        ? lfsAnswer(admitted.status, { message: admitted.body })
        : batch(admitted.repo, asked);
  }

  #admit(incoming: IncomingMessage, fullName: string, token: string | undefined, pushes: boolean) {
    if ((incoming.headersDistinct.authorization?.length ?? 0) > 1)
      return refusal(400, 'Duplicate header: "Authorization"');
    const credential = this.sim.identities.find(token);
    if (!credential) return refusal(401, 'Invalid username or token.');
    const repo = this.sim.findRepo(fullName);
    try {
      if (repo) authorize(credential, repo, pushes ? write('contents') : read('contents'));
      if (repo) return { repo, credential };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.detail.type === 'FORBIDDEN') return refusal(403, 'Write access to repository not granted.');
    }
    return token === undefined ? refusal(401, 'No anonymous access.') : refusal(404, 'Repository not found.');
  }

  async #receive(store: ObjectStore, repo: Repo, credential: Credential, body: Buffer) {
    const { git } = repo;
    const { refs, asked, pack } = parsePush(body);
    if (pack.length > 0) await store.run(git, repo.defaultBranch, ['unpack-objects', '-q'], pack);
    const received = new Map<string, Received>();
    const filesAt = (sha: string) => received.get(sha)?.files ?? git.trees.get(git.commits.get(sha)!.tree)!;
    const pushed = refs.map((ref): PushedRef => {
      try {
        const brought = ref.after ? [...store.missingFrom(git, ref.after).values()] : [];
        for (const commit of brought) received.set(commit.sha, commit);
        const commits = brought.map(({ files, parents, signed }) => ({
          files,
          signed,
          follows: parents,
          parents: parents.map(filesAt),
        }));
        return { ...ref, files: ref.after ? filesAt(ref.after) : undefined, commits };
      } catch {
        return { ...ref, files: undefined, commits: [] };
      }
    });

    return () => {
      // Git sends an empty push ahead of a large one, to try its credentials.
      if (pushed.length === 0) return answer('git-receive-pack-result');
      let refusals = pushed.map((ref) => pushRefusal(repo, credential, ref, pushed.length));
      if (asked.includes('atomic') && refusals.some(Boolean))
        refusals = refusals.map((own) => own ?? { reason: 'atomic transaction failed' });
      const accepted = pushed.filter((_, at) => !refusals[at]);
      for (const { files, ...commit } of accepted.length > 0 ? received.values() : []) {
        git.addTree(files, commit.tree);
        if (!git.commits.has(commit.sha)) git.commits.set(commit.sha, { ...commit, order: git.commits.size });
      }
      for (const { name, after } of accepted) git.setRef(name, after, credential);

      const lines = pushed.map(({ name }, at) =>
        refusals[at] ? `ng ${name} ${refusals[at].reason}` : `ok ${name}`,
      );
      const report = ['unpack ok', ...lines].map((line) => packet(`${line}\n`)).join('') + FLUSH;
      if (!asked.includes('side-band-64k')) return answer('git-receive-pack-result', report);
      const remarks = refusals.flatMap((one) => (one?.remark ? [packet(`\x02${one.remark}\n`)] : []));
      return answer('git-receive-pack-result', ...remarks, packet(`\x01${report}`), FLUSH);
    };
  }
}
