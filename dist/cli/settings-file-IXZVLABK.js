import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{a}from"./chunk-L3ILKD7P.js";import"./chunk-O3AQOSDL.js";import"./chunk-U2DSS3HM.js";import"./chunk-V6LEQN67.js";import"./chunk-4MGB3HHJ.js";export{a as parseSettingsFile};
