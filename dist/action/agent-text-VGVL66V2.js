import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);
import{L as u}from"./chunk-C672MV5S.js";import"./chunk-VIURWN7H.js";import{a as h,c as p}from"./chunk-3EYITP6E.js";import{b as $}from"./chunk-45OXSOTH.js";import{r as f,u as a,x as m}from"./chunk-U6IQQGA5.js";import"./chunk-4MGB3HHJ.js";var S=$().set({html:!1}).disable("html_inline"),x=/\\[\\<$&]|<(?!https?:\/\/[^\s<>]*>)|!+\[|&(?!(?:lt|gt|amp|quot);)(?=#?\w+;)|\$|(?<![a-z\d])@/gi,w={"<":"&lt;","&":"&amp;",$:"\\$","@":"@\u200B"},A=/^(math|mermaid|geojson|topojson|stl)$/i,E=45e3,M=72;function O(e){let t=e.split(`
`),s="";for(let{type:r,map:c,markup:o,info:n,content:i}of S.parse(`${e}

end`,{})){if(r!=="fence"||!c)continue;let[l,b]=c,g=/^[\w+#.-]{1,20}(?!\S)/.exec(n.trim())?.[0]??"",d=t[l]??"";t[l]=d.slice(0,d.indexOf(o))+o+(A.test(g)?"":g),b>t.length+1&&i.trimEnd().endsWith("end")&&(s=`
${o}`)}return t.join(`
`)+s}function k(e,t=u){let s=O(m(f(a(p(e)),t),"code")),r=h(s,x,(n,i)=>n+i,S),c=n=>/^[\s>*+.)\d-]*<$/.test(s.slice(s.lastIndexOf(`
`,n)+1,n+1)),o=s.replace(x,(n,i)=>r.get(i)==="block"||r.has(i)&&!(n==="<"&&c(i))?n:w[n]??n.replace(/^!+/,""));return o.length>E?k(e,t/2):o}function I(e){let t=new RegExp(String.raw`(?=.{${M+1}})(.{1,${M}}|\S+) +`,"g");return m(a(p(e))).replace(t,`$1
`)}export{I as commitBody,k as harmlessMarkdown};
