/** What the phone itself provides. Plain HTTP lacks much of it, so every use has a fallback. */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse((unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(key)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to forget
 */
export function keep(key, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    unsaved.delete(key);
  } catch {
    // Storage is full or forbidden: this lasts only while the page is open.
    unsaved.set(key, text);
  }
}

/**
 * As `recall` and `keep`, but for this tab alone, and only as far as the browser allows.
 * @param {string} key
 * @returns {any}
 */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keepInTab(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // What is kept here is only a convenience.
  }
}

export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const MOST_OWN_WRITES = 20;

/** @returns {string[]} the ids of the changes that this phone has made lately */
export const ownWrites = () => recall("own") ?? [];

/** @param {string} id */
export const noteOwnWrite = (id) =>
  keep("own", [id, ...ownWrites().filter((old) => old !== id)].slice(0, MOST_OWN_WRITES));

/** Tells the server this phone's time zone, and returns it. */
export function tellZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  document.cookie = `zone=${zone}; path=/; max-age=34560000; samesite=lax`;
  return zone;
}

/** Where the app begins on its host, and whether it runs inside this browser with no server. */
export const { root = "/" } = document.documentElement.dataset;
export const isPocket = "pocket" in document.documentElement.dataset;

/** Have this page reload without a connection. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers || isPocket) return;
  /** @type {NodeListOf<HTMLLinkElement & HTMLScriptElement>} */
  const parts = document.querySelectorAll("link[rel=stylesheet], link[rel=modulepreload], script[src]");
  const urls = [...[...parts].map((part) => part.href ?? part.src), location.origin + location.pathname];
  const send = async () => (await workers.ready).active?.postMessage(urls);
  workers.addEventListener("controllerchange", send);
  // It is refused behind a certificate that the phone does not trust. The page works without it.
  await workers.register(`${root}worker.js`).then(send, () => {});
}

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let awake;
let wakeful = false;

/**
 * The browser lets go whenever the page is hidden, so ask again on coming back.
 * @param {boolean} wanted
 */
export function stayAwake(wanted) {
  const was = wakeful;
  wakeful = wanted && !document.hidden;
  if (wakeful && !was) holdScreen();
  if (wakeful) return;
  awake?.then((lock) => lock?.release());
  awake = undefined;
}

async function holdScreen() {
  if (!wakeful || awake) return;
  const asked = (awake = navigator.wakeLock?.request("screen").catch(() => {}));
  const forget = () => awake === asked && (awake = undefined);
  const lock = await asked;
  if (lock) lock.onrelease = forget;
  else forget();
}

// An iPhone refuses unless the screen has just been tapped.
addEventListener("click", holdScreen, true);
