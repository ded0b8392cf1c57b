import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
var t=["success","failure","cancelled","skipped","timeout","max-turns","outage"],o=["continue","release"];var n=["limit","overload","credentials","balance"];function s(e){return/^\w[\w.-]{0,127}$/.test(e)}export{t as a,o as b,n as c,s as d};
