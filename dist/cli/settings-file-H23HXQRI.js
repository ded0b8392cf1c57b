import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-DZDR5SSF.js";import"./chunk-CW27I6HT.js";import"./chunk-QOYMKG5O.js";import"./chunk-OSH4YSKW.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
