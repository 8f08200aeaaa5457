/**
 * The service worker, on HTTPS only: an open game reloads without a connection.
 *
 * Pages always come from the server if it answers. They name their scripts by release, so a page and
 * its scripts are never of different ages.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other apps, and other copies of this one, may share the host.
const ROOT = new URL(worker.registration.scope).pathname;
const CACHE = `scorekeeper ${ROOT} __RELEASE__`;
const isOurs = (/** @type {string} */ name) =>
  name.startsWith(`scorekeeper ${ROOT} `) || (ROOT === "/" && /^[0-9a-f]{8}$/.test(name));
const PATIENCE = 4000;
const MOST_PAGES = 12;

const isAsset = (/** @type {string} */ url) => new URL(url).pathname.startsWith(`${ROOT}static/`);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => event.waitUntil(store(event.data)));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (isAsset(request.url)) event.respondWith(asset(request));
  else if (request.mode === "navigate" && !/\/join\/|\.(csv|jsonl?)$/.test(request.url))
    event.respondWith(page(request));
});

async function takeOver() {
  for (const name of await caches.keys()) if (isOurs(name) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {string[]} urls a page's scripts and styles, then the page */
async function store(urls) {
  const cache = await caches.open(CACHE);
  for (const url of urls) if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
  const pages = (await cache.keys()).filter(({ url }) => !isAsset(url));
  for (const old of pages.slice(0, -MOST_PAGES)) await cache.delete(old, { ignoreVary: true });
}

/** @param {Request} request */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** @param {Request} request */
async function page(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreVary: true });
  if (!kept) return fetch(request);
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), tooLate]);
  if (!fresh || fresh.status >= 500) return kept;
  if (fresh.ok) await cache.put(request.url, fresh.clone());
  else await cache.delete(request, { ignoreVary: true });
  return fresh;
}
