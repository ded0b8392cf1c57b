import type { Preset } from './preset.js';
import * as presets from './presets.js';

export type AgentName = keyof typeof presets;
export const PRESETS: Record<AgentName, Preset> = { ...presets };
export const AGENT_NAMES = Object.keys(PRESETS) as AgentName[];
