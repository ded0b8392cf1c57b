// Preloaded into the App. What it fetches from one name goes to the simulator instead, as through a proxy.
// No name is looked up, and the harness's guard still refuses any other address.
const { searchParams } = new URL(import.meta.url);
const { fetch } = globalThis;

globalThis.fetch = (address, options) => {
  const { origin, host, pathname, search } = new URL(address);
  if (origin !== searchParams.get('from')) return Promise.reject(new Error(`${origin} is not the API.`));
  const headers = { ...options.headers, 'x-forwarded-host': host };
  return fetch(searchParams.get('to') + pathname + search, { ...options, headers });
};
