/** No link or form leads to the browser's error page: if the server does not answer, this page stays and says so. */
import { isPocket, noteOwnWrite, root } from "./device.js";
import { named, one, say } from "./dom.js";

const PATIENCE = 4000;
const STILL_GOOD = 1000;
const SHOWN_FOR = 4000;

let reachedAt = 0;
let hiding = 0;

/** @param {boolean} reached */
export function noteContact(reached) {
  reachedAt = reached ? Date.now() : 0;
}

const isFresh = () => isPocket || Date.now() - reachedAt < STILL_GOOD;

/** @param {() => void} go */
async function ifReached(go) {
  const notice = one(document, "#unreached");
  const asked = fetch(`${root}healthz`, {
    signal: AbortSignal.timeout(PATIENCE),
  });
  // A proxy's error page, or a hotspot's login page, is not JSON and so no answer.
  noteContact(await asked.then((response) => response.json()).then(Boolean, () => false));
  say(notice, isFresh() ? "" : (notice.dataset.says ?? ""));
  clearTimeout(hiding);
  hiding = setTimeout(() => say(notice, ""), SHOWN_FOR);
  if (isFresh()) go();
}

addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest?.("a[href]:not([download])");
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(link instanceof HTMLAnchorElement) || !isPlain || link.origin !== location.origin || isFresh())
    return;
  event.preventDefault();
  const go = () => location.assign(link.href);
  const isKept = navigator.serviceWorker?.controller && (await caches.match(link.href, { ignoreVary: true }));
  if (isKept) go();
  else ifReached(go);
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented) return;
  // The table screen must know this phone's changes as its own.
  for (const id of named(form, "id")) noteOwnWrite(id.value);
  if (isFresh()) return;
  event.preventDefault();
  ifReached(() => form.requestSubmit(event.submitter?.isConnected ? event.submitter : null));
});
