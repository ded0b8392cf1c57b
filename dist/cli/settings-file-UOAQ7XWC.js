import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-6VPHFCAB.js";import"./chunk-RNPFQUMB.js";import"./chunk-PL4WC6I5.js";import"./chunk-RFZLPNMP.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
