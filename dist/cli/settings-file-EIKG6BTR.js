import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-FJZP7QFW.js";import"./chunk-FWWVXVJH.js";import"./chunk-MGPOQJGJ.js";import"./chunk-V6LEQN67.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
