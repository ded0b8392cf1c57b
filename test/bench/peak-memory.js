// Preloaded into a measured process. It appends the peak resident size, in bytes, to a file.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

const STATUS = '/proc/self/status';

/** Linux carries `maxRSS` across `exec`, so there it would report the size of the benchmark itself. */
function peakKibibytes() {
  const own = existsSync(STATUS) && /^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS, 'utf8'));
  return own ? Number(own[1]) : process.resourceUsage().maxRSS;
}

const note = () => appendFileSync(process.env.PEAK_MEMORY_FILE, `${peakKibibytes() * 1024}\n`);

process.on('exit', note);
// A process that is killed has no last word.
setInterval(note, 250).unref();
