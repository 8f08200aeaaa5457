/** Sends a phone's games to its group's server and fetches the group's, or hands them on as a file. */
import { keep, recall } from "./device.js";
import { filledIn, named, one, say } from "./dom.js";
import "./every-page.js";

/** @type {HTMLFormElement} */
const copied = one(document, "#copied");
const exchange = one(document, "#exchange");
const { group, key = "", api = "" } = copied.dataset;
const [invitation] = named(exchange, "invitation");
const words = exchange.dataset;

/**
 * @param {string} url
 * @param {string} groupKey
 * @param {Blob} [body] a group's file to merge in
 */
async function call(url, groupKey, body) {
  const headers = { Authorization: `Bearer ${groupKey}` };
  const response = await fetch(url, { method: body ? "POST" : "GET", headers, body }).catch(() => undefined);
  if (response?.ok) return response;
  const { error } = (await response?.json().catch(() => undefined)) ?? {};
  throw new Error(response?.status === 404 ? words.unknown : (error ?? words.noAnswer));
}

/** @param {string[]} said */
function markCopied(said) {
  for (const value of said)
    copied.append(Object.assign(document.createElement("input"), { type: "hidden", name: "said", value }));
  copied.submit();
}

async function sendAndFetch() {
  const [, address, theirKey] = invitation.value.trim().match(/^(https?:\/\/\S+)\/join\/([\w-]+)\/?$/) ?? [];
  if (!address) throw new Error(words.notLink);
  if (!/^https:|^http:\/\/(localhost|127\.0\.0\.1)[:/]/.test(`${address}/`)) throw new Error(words.notSecure);
  const server = `${address}/api/group`;
  const sent = await (await call(server, theirKey, await (await call(api, key)).blob())).json();
  keep(`server:${group}`, invitation.value.trim());
  const moved = (/** @type {{added: string[], updated: string[]}} */ { added, updated }) =>
    added.length + updated.length;
  const back = await call(server, theirKey)
    .then(async (theirs) => (await call(api, key, await theirs.blob())).json())
    .then(
      (fetched) => filledIn(words.fetched, moved(fetched)),
      (error) => `${words.notFetched} ${error.message}`,
    );
  markCopied([`${filledIn(words.sent, moved(sent))} ${back}`]);
}

invitation.value = recall(`server:${group}`) ?? "";
exchange.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = one(exchange, "button");
  button.toggleAttribute("disabled", true);
  say(one(exchange, ".error"), "");
  await sendAndFetch().catch((error) => say(one(exchange, ".error"), error.message));
  button.toggleAttribute("disabled", false);
});

// The file is made ready first, since a share sheet opens only straight after a tap. Those take text, not JSON.
/** @type {HTMLAnchorElement} */
const save = one(document, "#save-file");
const file = await (await call(api, key)).blob();
Object.assign(save, { href: URL.createObjectURL(file), download: `${save.dataset.name}.jsonl` });
save.addEventListener("click", () => setTimeout(markCopied, 1000, []));
const shared = { files: [new File([file], `${save.dataset.name}.txt`, { type: "text/plain" })] };
const send = one(document, "#send-file");
send.hidden = !navigator.canShare?.(shared);
// Closing the share sheet rejects, and is no fault.
send.addEventListener("click", () =>
  navigator.share(shared).then(
    () => markCopied([]),
    () => {},
  ),
);
