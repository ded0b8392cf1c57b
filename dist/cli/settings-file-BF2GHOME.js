import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-ACPQIFWP.js";import"./chunk-4K2KTRKD.js";import"./chunk-GUCUEE2U.js";import"./chunk-OSH4YSKW.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
