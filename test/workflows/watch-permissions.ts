import { vi } from 'vitest';

// The simulator's checks still run. This only keeps their arguments, for `permissionsUsed`.
vi.mock('../simulator/state/access.js', { spy: true });
