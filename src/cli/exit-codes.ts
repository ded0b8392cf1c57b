export const EXIT = { done: 0, failed: 1, usage: 2, 'no-work': 3, held: 4, 'not-fresh': 4 };

export const EXIT_CODES =
  'Exit codes: 0 done; 1 error or unknown; 2 usage; 3 nothing to work on; 4 held by another, no longer yours, or stopped by a limit.';
