import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-GACE3U3X.js";import"./chunk-4OFUEZ4U.js";import"./chunk-QOYMKG5O.js";import"./chunk-OSH4YSKW.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
