import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a,b,c}from"./chunk-3EYITP6E.js";import"./chunk-45OXSOTH.js";import"./chunk-4MGB3HHJ.js";export{a as kindsOf,c as visibleText,b as visibleTitle};
