import { retrying } from '../../claims/waiting.js';
import { systemRuntime } from '../../github/connect.js';
import { DeniedError, RefusedError, UnclearError } from '../../protocol/errors.js';
import type { RefUpdate } from '../../protocol/record/storage.js';
import { clip, plain } from '../../protocol/text.js';
import type { PushAnswer } from '../delivery/workspace.js';
import { type ConfigEntry, type Git, type GitExit, linesOf, wordsOf } from './command.js';

/** Git's own figure for the whole history. Unlike `--unshallow`, it is no error once another worker has fetched that. */
const ALL_HISTORY = '--depth=2147483647';

const DENIED =
  /could not read Username|Authentication failed|repository '.*' not found|returned error: 40[134]/i;
const MOVED = /but expected|reference already exists|incorrect old value/;
const REFUSED = /declined|refusing|denied|not allowed|cannot create|conflict|funny|GH\d{3}/;

/** The settings that make git send this token to this address, and send no other credentials, or this one elsewhere. */
function credentials(url: string, token: string): ConfigEntry[] {
  const basic = Buffer.from(`x-access-token:${token}`).toString('base64');
  return [
    // An empty value clears the list, in which actions/checkout leaves a header. GitHub refuses a request with two.
    [`http.${url}.extraheader`, ''],
    [`http.${url}.extraheader`, `Authorization: Basic ${basic}`],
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
  if (rejections.length > 0 && REFUSED.test(said))
    throw new RefusedError(
      `GitHub refused the push (${words}). Check the repository's rules for that branch.`,
    );
  return { kind: 'unclear', words };
}

/** The repository on GitHub. It is reached by its address, so that no ref, no `FETCH_HEAD` and no config is written. */
export class Remote {
  private readonly settings: ConfigEntry[];
  private readonly depth: string[];

  constructor(
    private readonly git: Git,
    private readonly url: string,
    { token, tipsOnly }: { token: string; tipsOnly?: boolean },
  ) {
    this.depth = tipsOnly ? ['--depth=1'] : [];
    this.settings = credentials(url, token);
  }

  /** Where each branch stands now. Unlike the API's, this answer does not lag. */
  async heads(): Promise<Map<string, string>> {
    const listed = linesOf(await this.read(['ls-remote', '--heads', this.url]));
    return new Map(
      listed.map((line) => [
        line.slice(line.indexOf('\t') + '\trefs/heads/'.length),
        line.slice(0, line.indexOf('\t')),
      ]),
    );
  }

  /** Makes sure that the clone has these commits. */
  async fetch(oids: string[], { allHistory = false } = {}): Promise<void> {
    // Git makes the same check, but only after it has connected.
    const whole = ['rev-list', '--quiet', '--objects', ...oids, '--not', '--all', '--'];
    if (!allHistory && (await this.git.ask(...whole)) !== undefined) return;
    const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
    await this.read([
      'fetch',
      ...flags,
      ...(allHistory ? [ALL_HISTORY] : this.depth),
      this.url,
      ...new Set(oids),
    ]);
  }

  async push(updates: RefUpdate[]): Promise<PushAnswer> {
    const flags = ['--atomic', '--porcelain', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
    const leases = updates.flatMap(({ ref, before = '', unconditional }) =>
      unconditional ? [] : [`--force-with-lease=refs/${ref}:${before}`],
    );
    const refs = updates.map(
      ({ ref, after = '', unconditional }) => `${unconditional ? '+' : ''}${after}:refs/${ref}`,
    );
    const exit = await this.send(['push', ...flags, ...leases, this.url, ...refs], 'write');
    return exit.code === 0 ? { kind: 'pushed' } : answerOf(exit);
  }

  private read(args: string[]): Promise<string> {
    return retrying(systemRuntime, async () => {
      const exit = await this.send(args, 'read');
      if (exit.code === 0) return exit.stdout;
      throw new UnclearError(
        `Could not fetch from ${this.url} (${wordsOf(exit)}). Check the connection and GitHub's status, and try again.`,
      );
    });
  }

  private async send(args: string[], level: 'read' | 'write'): Promise<GitExit> {
    const exit = await this.git.exit(args, { settings: this.settings });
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
