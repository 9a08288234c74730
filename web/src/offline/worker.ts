// The service worker. The network comes first, so a visitor is never a release behind; without one, the whole of one
// release is served from a cache.

/** The build fills these in. */
declare const RELEASE: string;
declare const FILES: string[];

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
const cacheName = family + RELEASE;
const urls = new Set(FILES.map((path) => new URL(path, root).href));

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([...urls].map((url) => new Request(url, { cache: 'no-cache' })));
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all([...stale.map((name) => caches.delete(name)), scope.clients.claim()]);
}

async function kept(url: string): Promise<Response> {
  const response = await caches.match(url, { cacheName, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a page may not be answered with a redirected response.
  return response?.redirected ? new Response(response.body, response) : (response ?? Response.error());
}

scope.addEventListener('install', (event) => event.waitUntil(install()));
scope.addEventListener('activate', (event) => event.waitUntil(activate()));
scope.addEventListener('fetch', (event) => {
  const url = event.request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  if (event.request.method === 'GET' && urls.has(url)) event.respondWith(fetch(event.request).catch(() => kept(url)));
});

export {};
