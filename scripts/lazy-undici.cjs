// Stands in for undici in the Action's bundle. The Actions toolkit imports it for proxies, and loading
// it takes as long as starting Node, so the real one is a file of its own that only a proxy loads.
const undici = () => module.require('./undici.cjs');

exports.ProxyAgent = function ProxyAgent(options) {
  return new (undici().ProxyAgent)(options);
};

exports.fetch = (url, options) => (options?.dispatcher ? undici() : globalThis).fetch(url, options);
