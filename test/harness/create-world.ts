import {
  type App,
  type AppOptions,
  type Repo,
  type RepoOptions,
  type Run,
  Simulator,
  type SimulatorOptions,
} from '../simulator/index.js';
import { inputEnv, type Inputs } from './action-inputs.js';
import { appKeys, type AppProcess, startAppProcess } from './app-process.js';
import { serveClock } from './clock-server.js';
import { Job, type JobOptions, type StepResult } from './job.js';
import { bundlePath, type Env, type Running, Sandbox, withHandle } from './processes.js';

export interface WorldOptions extends SimulatorOptions {
  repo?: RepoOptions & { name?: string };
  /** Keeps the clock still between jumps. Lag and limits then pass only by `advance`. */
  manualClock?: boolean;
  /** A process's pauses of a second or more move the simulator's clock instead of taking time. */
  skipPauses?: boolean;
}

export interface StepOptions {
  job?: Job;
  /** Stands for a new job of this run. */
  run?: Run;
  /** Null passes no token at all. */
  token?: string | null;
  env?: Env;
  cwd?: string;
}

/** A listening simulator with one repository, and the means to run the bundles against it. */
export interface World {
  sim: Simulator;
  repo: Repo;
  /** The maintainer's. */
  token: string;
  sandbox: Sandbox;
  /** The variables that point a local process at the simulator, as the maintainer. */
  env: Record<string, string>;
  /** A job of the given run, or of a new one. */
  job(run?: Run, options?: JobOptions): Job;
  /** Runs as the maintainer at a terminal, unless a job or run is given. */
  cli(args: readonly string[], options?: StepOptions & { input?: string }): Running;
  /** Runs in a new run, unless a job or run is given. */
  action(inputs?: Inputs, options?: StepOptions): Running<StepResult & { job: Job }>;
  /** Registers the App, once, and installs it on every repository. Webhooks queue from then on. */
  installApp(options?: AppOptions): App;
  /** Starts one more replica. */
  startApp(options?: { env?: Env; autoDeliver?: boolean }): Promise<AppProcess>;
  /** Ends its processes and removes its folders. Throws if the simulator met a request that it lacks. */
  close(): Promise<void>;
}

export async function createWorld({
  repo: repoOptions,
  manualClock,
  skipPauses,
  ...options
}: WorldOptions = {}): Promise<World> {
  const sim = new Simulator({ start: Date.now(), ...options });
  await sim.listen({ manualClock });
  const { server } = sim.urls;
  if (options.variant === 'enterprise')
    sim.urls = { server, api: `${server}/api/v3`, graphql: `${server}/api/graphql` };
  const repo = sim.createRepo(repoOptions?.name, repoOptions);
  sim.catchUp();
  const sandbox = new Sandbox();
  const token = sim.personToken();
  const env = {
    GITHUB_TOKEN: token,
    GITHUB_REPOSITORY: repo.fullName,
    GITHUB_SERVER_URL: server,
    GITHUB_API_URL: sim.urls.api,
    GITHUB_GRAPHQL_URL: sim.urls.graphql,
  };
  const clock = skipPauses ? await serveClock(sim) : undefined;
  const node = (name: 'cli' | 'action') => [...(clock?.nodeArgs ?? []), bundlePath(name)];
  let app: App | undefined;

  const job: World['job'] = (run = repo.startRun(), jobOptions) => new Job(sandbox, run, jobOptions);

  const installApp: World['installApp'] = (appOptions) => {
    if (app && appOptions) throw new Error('The App is already registered, so its options cannot change.');
    app ??= sim.createApp({ publicKey: appKeys().publicKey, tokensSurviveJumps: true, ...appOptions });
    for (const each of sim.repos.values()) app.install(each);
    return app;
  };

  return {
    sim,
    repo,
    token,
    sandbox,
    env,
    job,
    installApp,

    cli(args, step = {}) {
      const host = step.job ?? (step.run && job(step.run));
      const GITHUB_TOKEN = step.token === null ? undefined : (step.token ?? host?.token ?? token);
      const argv = [...node('cli'), ...args];
      const stepEnv = { GITHUB_TOKEN, ...step.env };
      const where = { cwd: step.cwd, input: step.input };
      if (host) return host.step(argv, { ...where, env: stepEnv });
      return sandbox.start(argv, { ...where, env: { ...env, ...stepEnv } });
    },

    action(inputs = {}, step = {}) {
      const host = step.job ?? job(step.run);
      const given = inputEnv({ token: step.token === null ? '' : (step.token ?? host.token), ...inputs });
      const running = host.step(node('action'), { cwd: step.cwd, env: { ...given, ...step.env } });
      return withHandle(
        running.then((result) => ({ ...result, job: host })),
        running.handle,
      );
    },

    async startApp({ env: appEnv, autoDeliver = false } = {}) {
      const replica = await startAppProcess(sim, installApp(), sandbox, appEnv);
      sim.webhooks.url = replica.webhookUrl;
      if (autoDeliver) sim.webhooks.auto = true;
      return replica;
    },

    async close() {
      sim.webhooks.auto = false;
      await sandbox.close();
      clock?.close();
      await sim.close();
      if (sim.gaps.length) throw new Error([...new Set(sim.gaps)].join('\n'));
    },
  };
}
