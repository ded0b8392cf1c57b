import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-ACBKL6UW.js";import"./chunk-4GGYT3JJ.js";import"./chunk-HKHO3IAI.js";import"./chunk-RFZLPNMP.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
