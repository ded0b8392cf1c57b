import { claudePreset } from './claude.js';
import { codexPreset } from './codex.js';
import { geminiPreset } from './gemini.js';

export const PRESETS = { claude: claudePreset, codex: codexPreset, gemini: geminiPreset };
