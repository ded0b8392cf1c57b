import { UsageError } from '../protocol/errors.js';

/** The variables that lead a process through a proxy. */
export const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((name) => [
  name,
  name.toLowerCase(),
]);

/** As for curl and git, an address with no scheme is one of HTTP. It may hold a password, so no error quotes it. */
function addressIn(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const typed = [env[name.toLowerCase()], env[name]].map((value) => value?.trim()).find(Boolean);
  const address = typed && (typed.includes('://') ? typed : `http://${typed}`);
  if (!address || (/^https?:/i.test(address) && URL.canParse(address))) return address;
  throw new UsageError(`${name} must be an address such as http://proxy.example.com:3128.`);
}

/** Node's `fetch` goes by these variables only if it is told to. */
export async function useProxy(env: NodeJS.ProcessEnv): Promise<void> {
  const [httpsProxy, httpProxy] = ['HTTPS_PROXY', 'HTTP_PROXY'].map((name) => addressIn(env, name));
  if (!httpsProxy && !httpProxy) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = (await import('undici')).default;
  setGlobalDispatcher(new EnvHttpProxyAgent({ httpsProxy: httpsProxy ?? '', httpProxy: httpProxy ?? '' }));
}
