import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-ZYQFJ5ZG.js";import"./chunk-TJMHZN6J.js";import"./chunk-GXRXMWQA.js";import"./chunk-NT3XC7AQ.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
