import type { Log } from '../../claims/ports.js';
import { retrying } from '../../claims/waiting.js';
import { systemRuntime } from '../../github/connect.js';
import { DELIVERY_TOKEN_NEEDS } from '../../protocol/chain/delivery.js';
import { DeniedError, RefusedError, UnclearError } from '../../protocol/errors.js';
import type { RefUpdate } from '../../protocol/record/storage.js';
import { clip, plain } from '../../protocol/text.js';
import type { PushAnswer, Pusher } from '../delivery/workspace.js';
import { basicOf, type Environment } from '../secrets.js';
import { type ConfigEntry, type Git, type GitExit, linesOf, wordsOf } from './command.js';

/** Git's own figure for the whole history. Unlike `--unshallow`, it is no error once another worker has fetched that. */
const ALL_HISTORY = '--depth=2147483647';

const DENIED =
  /could not read Username|Authentication failed|repository '.*' not found|returned error: 40[134]/i;
const MOVED = /but expected|reference already exists|incorrect old value/;
/** GitHub's own failures, which say nothing about the push. */
const FAILED = /internal server error|fatal error in commit_refs|\(failure\)|\(failed\)/i;
const ABOUT_CONTENT =
  /GH00[1289]|secrets|file (path|extension|size)|restricted (file|path)|large files|exceeds .*(size|limit)|returned error: 413|HTTP 413/i;
const ABOUT_BRANCH =
  /GH006|protected|creations? being restricted|name must|name restrict|verified signatures|through a pull request|status checks?|merge commits|force-push|cannot create|must (not )?(match|start|end|contain)/i;

/** The settings that make git send this token to this address, and send no other credentials, or this one elsewhere. */
function credentials(url: string, token: string): ConfigEntry[] {
  return [
    // An empty value clears the list. GitHub refuses a request with two such headers.
    [`http.${url}.extraheader`, ''],
    [`http.${url}.extraheader`, `Authorization: Basic ${basicOf(token)}`],
    // After a redirect, git would send the header to the new address.
    [`http.${url}.followRedirects`, 'false'],
    [`http.${url}.lowSpeedLimit`, '1'],
    [`http.${url}.lowSpeedTime`, '120'],
    ['credential.helper', ''],
    // The longest match wins, so no rule for the whole host can reroute the address to SSH or to a mirror.
    [`url.${url}.insteadOf`, url],
    [`url.${url}.pushInsteadOf`, url],
  ];
}

function answerOf(exit: GitExit): PushAnswer {
  const rejections = linesOf(exit.stdout).flatMap((line) => {
    const [, ref, reason] = /^!\t[^\t]*:refs\/([^\t]+)\t(.*)$/.exec(line) ?? [];
    return ref && reason ? [{ ref, reason }] : [];
  });
  const reasons = rejections.map(({ reason }) => reason).filter((reason) => !reason.includes('atomic'));
  const remarks = linesOf(exit.stderr).flatMap((line) => /^remote: (.*\w.*)/.exec(line)?.[1]?.trim() ?? []);
  const said = [...new Set([...reasons, ...remarks])].join(' ');
  const words = clip(plain(said), 400) || wordsOf(exit);
  if (said.includes('(stale info)')) {
    // Git gives this reason, before it sends anything, for the refs that were where it expected them.
    const unmoved = rejections.filter(({ reason }) => reason === '[rejected] (atomic push failed)');
    return { kind: 'stale', unmoved: unmoved.map(({ ref }) => ref), words };
  }
  // Curl sends a request again when a connection breaks, so a ref that the server finds moved may be this push's doing.
  if (MOVED.test(said)) return { kind: 'unclear', words };
  if (/update more than \d+ branches/.test(said)) return { kind: 'too-many-refs', words };
  if (/refusing to allow .* workflow/.test(said)) return { kind: 'workflows', words };
  if (/unable to determine if workflow/i.test(said)) return { kind: 'doubted', then: 'workflows', words };
  // Work that breaks rules of both kinds must be sent nowhere else.
  if (ABOUT_CONTENT.test(said || words)) return { kind: 'content', words };
  if (rejections.length === 0 || FAILED.test(said)) return { kind: 'unclear', words };
  return ABOUT_BRANCH.test(said) ? { kind: 'branch', words } : { kind: 'doubted', then: 'content', words };
}

/** When git-lfs fails, it writes every variable whose name starts with `GIT_` to a log in the clone. */
const TOKEN_VARIABLE = 'CLAIM_GIT_TOKEN';

/** What lets a program that git starts ask for the token, for the repository's host alone. */
export function onRequest(url: string, token: string): { settings: ConfigEntry[]; env: Environment } {
  const helper = `!printf 'username=x-access-token\\npassword=%s\\n' "$${TOKEN_VARIABLE}" #`;
  const settings: ConfigEntry[] = [
    ['credential.helper', ''],
    [`credential.${new URL(url).origin}.helper`, helper],
  ];
  return { settings, env: { [TOKEN_VARIABLE]: token } };
}

/** The repository on GitHub. It is reached by its address, so that no ref, no `FETCH_HEAD` and no config is written. */
export class Remote implements Pusher {
  constructor(
    private readonly git: Git,
    private readonly url: string,
    private readonly options: { token: string; deliveryToken?: string; log: Log; tipsOnly?: boolean },
  ) {}

  /** Where each branch stands now. Unlike the API's, this answer does not lag. */
  async heads(): Promise<Partial<Record<string, string>>> {
    const listed = linesOf(await this.read(['ls-remote', '--heads', this.url]));
    return Object.fromEntries(
      listed.map((line) => line.split('\trefs/heads/').reverse() as [string, string]),
    );
  }

  /** Makes sure that the clone has these commits. For those that are `unrelated` to its own, it saves the request that seeks a common history. */
  async fetch(oids: string[], { allHistory = false, unrelated = false } = {}): Promise<void> {
    // Git makes the same check, but only after it has connected. From 2.45 on, it would let a bare ID be missing.
    const tips = oids.map((oid) => `${oid}^{commit}`);
    const whole = [
      'rev-list',
      '--quiet',
      '--objects',
      '--missing=allow-promisor',
      ...tips,
      '--not',
      '--all',
      '--',
    ];
    if (!allHistory && (await this.git.ask(...whole)) !== undefined) return;
    const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
    await this.read([
      ...(unrelated ? ['-c', 'fetch.negotiationAlgorithm=noop'] : []),
      'fetch',
      ...flags,
      ...(allHistory ? [ALL_HISTORY] : this.options.tipsOnly ? ['--depth=1'] : []),
      this.url,
      ...new Set(oids),
    ]);
  }

  /** Makes a commit that changes no branch and no working file: its parent's files, and `file` if that is given. */
  async commitOn(
    parent: string,
    { message, at, file }: { message: string; at: number; file?: string },
  ): Promise<string> {
    const { git } = this;
    await this.fetch([parent], { unrelated: true });
    let files = `${parent}^{tree}`;
    if (file !== undefined) {
      const blob = await git.run(['hash-object', '-w', '--stdin'], { input: message });
      const input = `${await git.run(['ls-tree', '-z', parent])}100644 blob ${blob}\t${file}\0`;
      files = await git.run(['mktree', '-z', '--missing'], { input });
    }
    const date = `${Math.floor(at / 1000)} +0000`;
    const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const settings: ConfigEntry[] = [['i18n.commitEncoding', 'UTF-8']];
    return git.run(['commit-tree', '--no-gpg-sign', '-p', parent, files], { input: message, env, settings });
  }

  async push(updates: RefUpdate[]): Promise<PushAnswer> {
    const flags = ['--atomic', '--porcelain', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
    const leases = updates.flatMap(({ ref, before = '', unconditional }) =>
      unconditional ? [] : [`--force-with-lease=refs/${ref}:${before}`],
    );
    const refs = updates.map(
      ({ ref, after = '', unconditional }) => `${unconditional ? '+' : ''}${after}:refs/${ref}`,
    );
    const { token, deliveryToken, log } = this.options;
    const pushWith = (one: string) =>
      this.send(['push', ...flags, ...leases, this.url, ...refs], 'write', one);
    const exit = await pushWith(deliveryToken ?? token).catch((error: unknown) => {
      // Work that has been paid for must not be lost with the runner.
      if (deliveryToken === undefined || !(error instanceof DeniedError)) throw error;
      log.warn(
        `GitHub refused the delivery-token, so token pushes, which may start no checks. ${DELIVERY_TOKEN_NEEDS}`,
      );
      return pushWith(token);
    });
    return exit.code === 0 ? { kind: 'pushed' } : answerOf(exit);
  }

  private read(args: string[]): Promise<string> {
    return retrying(systemRuntime, async () => {
      const exit = await this.send(args, 'read', this.options.token);
      if (exit.code === 0) return exit.stdout;
      throw new UnclearError(
        `Could not fetch from ${this.url} (${wordsOf(exit)}). Check the connection and GitHub's status, and try again.`,
      );
    });
  }

  private async send(args: string[], level: 'read' | 'write', token: string): Promise<GitExit> {
    const exit = await this.git.exit(args, { settings: credentials(this.url, token) });
    if (exit.code === 0) return exit;
    if (/returned error: 30\d/.test(exit.stderr))
      throw new RefusedError(
        `${this.url} has moved, and the token is not sent on. Name the repository as it is now.`,
      );
    if (!DENIED.test(exit.stderr)) return exit;
    throw new DeniedError(
      `GitHub refused the token for git (${wordsOf(exit)}). It must be valid, and have the permission "contents: ${level}".`,
    );
  }
}
