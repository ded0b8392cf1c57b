import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-CLB2FVEV.js";import"./chunk-AQVC455P.js";import"./chunk-IY5Q47YW.js";import"./chunk-4ANSMS34.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
