// Preloaded into the CLI and the Action. A long pause moves the simulator's clock instead of taking real time.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

const LONG = 1000;
const { setTimeout } = timers;
const clock = new URL(import.meta.url).searchParams.get('clock');

timers.setTimeout = async (ms, ...rest) =>
  ms < LONG ? setTimeout(ms, ...rest) : void (await (await fetch(`${clock}/${ms}`)).text());
syncBuiltinESMExports();
