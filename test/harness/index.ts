// The demo and the benchmark import this too, so `world.ts`, which needs vitest, stays out of it.
export { appEnv, type AppProcess } from './app-process.js';
export { Clone, cloneOf, type CloneOptions, filesOn, mergeBranch } from './clone.js';
export { createWorld, type StepOptions, type World, type WorldOptions } from './create-world.js';
export type { Job, StepResult } from './job.js';
export { bundlePath, type Env, type Exit, type Running, Sandbox, until } from './processes.js';
