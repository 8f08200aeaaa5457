/** The first visit: it installs the worker, shows how far the download is, and goes on to the app. */
import { all, one, say } from "./dom.js";

const RETRY = 3000;
const root = new URL(".", location.href);
/** @type {HTMLProgressElement} */
const bar = one(document, "progress");

const languages = all(document, "[data-words]");
const wanted = navigator.languages.map((tag) => languages.find(({ lang }) => lang === tag.slice(0, 2)));
const words = wanted.find(Boolean) ?? languages[0];
for (const each of languages) each.hidden = each !== words;
document.documentElement.lang = words.lang;

let state = "";

/** @param {string} now one of the sentences that the page has */
function show(now) {
  state = now;
  say(one(words, "[role=status]"), words.dataset[now] ?? "");
  bar.hidden = !["loading", "preparing", "interrupted"].includes(now);
}

function tryAgain() {
  if (state === "cannotRun" || state === "noRoom") return;
  show("interrupted");
  setTimeout(install, RETRY);
}

async function install() {
  try {
    const { installing, waiting, active } = await navigator.serviceWorker.register("worker.js", {
      type: "module",
    });
    if (!(installing || waiting || active)) return tryAgain();
    if (active) return;
    installing?.addEventListener(
      "statechange",
      () => installing.state === "redundant" && setTimeout(tryAgain, 100),
    );
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return show("noRoom");
    // If the worker and its imports are there, it is the browser that cannot start them.
    const arrive = (/** @type {string} */ url) =>
      fetch(url).then(
        async (response) => response.ok && response.blob(),
        () => false,
      );
    const parts = await Promise.all((document.body.dataset.scripts ?? "").split(" ").map(arrive));
    if (parts.every(Boolean) && state === "interrupted") show("cannotRun");
    tryAgain();
  }
}

if (!isSecureContext) {
  show("insecure");
} else if (!(navigator.serviceWorker && window.WebAssembly && window.DecompressionStream)) {
  show("cannotRun");
} else {
  new BroadcastChannel(root.pathname).onmessage = ({ data }) => {
    if (data.share === undefined) bar.removeAttribute("value");
    else bar.value = data.share;
    if (data.cause) console.error(data.cause);
    show(data.state);
  };
  show("loading");
  navigator.serviceWorker.getRegistration(root).then(install, () => show("noRoom"));
  const isActive = async () => {
    const registration = await navigator.serviceWorker.getRegistration(root).catch(() => undefined);
    return registration?.scope === root.href && registration.active?.state === "activated";
  };
  while (!(await isActive())) await new Promise((later) => setTimeout(later, 200));
  show("ready");
  location.replace(root);
}
