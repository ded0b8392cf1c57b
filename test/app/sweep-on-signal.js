// Preloaded into the App. SIGUSR2 fires the timer of its sweeps, which no test could wait for.
const SWEEP_INTERVAL = 15 * 60_000;
const { setInterval } = globalThis;

globalThis.setInterval = (callback, ms, ...rest) => {
  if (ms === SWEEP_INTERVAL) process.on('SIGUSR2', () => callback());
  return setInterval(callback, ms, ...rest);
};
