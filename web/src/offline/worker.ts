// The service worker. For a page the network comes first, so a visitor is never a release behind. What a page then asks
// for comes from the cache of its own release, which is kept for as long as a tab of that release is open.

/** The build fills these in. Each file comes with its hash, so a cache never holds parts of two releases. */
declare const RELEASE: string;
declare const FILES: Record<string, string>;

/** As much of a service worker's scope as is used. Its own types cannot be mixed with the DOM's. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: 'install' | 'activate',
    listener: (event: { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
  addEventListener(
    type: 'fetch',
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}

const scope = globalThis as unknown as Scope;
const root = scope.registration.scope;
/** Another copy of the studio may lie under another path of this origin. */
const family = `cullery ${root} `;

async function install(): Promise<void> {
  const cache = await caches.open(family + RELEASE);
  // Some hosts rewrite the pages and the scripts that they serve. A worker is checked as it starts instead.
  const request = ([path, hash]: [string, string]): Request =>
    new Request(new URL(path, root), { cache: 'no-cache', integrity: path.endsWith('.wasm') ? hash : '' });
  await cache.addAll(Object.entries(FILES).map(request));
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  // Each tab of the studio holds a lock that is named after its release.
  const { held = [] } = await navigator.locks.query();
  const isInUse = (release: string): boolean =>
    release === RELEASE || held.some(({ name }) => name === `cullery.release.${release}`);
  const stale = (await caches.keys()).filter((name) => name.startsWith(family) && !isInUse(name.slice(family.length)));
  await Promise.all([...stale.map((name) => caches.delete(name)), scope.clients.claim()]);
}

async function kept(url: string, release: string): Promise<Response | undefined> {
  const response = await caches.match(url, { cacheName: family + release, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a page may not be answered with a redirected response.
  return response?.redirected ? new Response(response.body, response) : response;
}

scope.addEventListener('install', (event) => event.waitUntil(install()));
scope.addEventListener('activate', (event) => event.waitUntil(activate()));
scope.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  const release = new URL(request.url).searchParams.get('release');
  if (request.method !== 'GET' || !url.startsWith(root)) return;
  if (release) event.respondWith(kept(url, release).then((response) => response ?? fetch(request)));
  else if (url.slice(root.length) in FILES) {
    event.respondWith(fetch(request).catch(async () => (await kept(url, RELEASE)) ?? Response.error()));
  }
});

export {};
