/** The table screen for whoever keeps score: it ties the form, the outbox and the live board together. */
import { keep, keepOffline, newId, recall } from "./device.js";
import { named, onClick, one, readAnswers } from "./dom.js";
import { Draft, alike, bidIn } from "./draft.js";
import { EntryForm } from "./entry.js";
import { Live } from "./live.js";
import { Outbox } from "./outbox.js";
import { moveReminders, waitingList } from "./waiting.js";

/** @typedef {import("./dom.js").Fields} Fields */

const DOUBLE_TAP = 700;
const SLOW_SAVE = 800;
const JUST_NOW = 90_000;

/** @type {HTMLFormElement} */
const form = one(document, "#entry");
/** @type {HTMLDetailsElement} */
const otherEntries = one(form, ".other");
const { game = "", bidUrl = "" } = form.dataset;
const [dealer] = named(form, "dealer");

const entry = await EntryForm.from(form);
const { counter } = entry;
const draft = new Draft(game, counter.inputs[0].name);
const live = new Live();
const outbox = new Outbox(game, (fields) => post(form.getAttribute("action") ?? "", fields));
const drawWaiting = waitingList(outbox, reopen);

let savedAt = 0;
let arrivedAt = 0;
let quietUntil = Date.now() + DOUBLE_TAP;

/**
 * @param {string} url
 * @param {Fields} fields
 */
function post(url, fields) {
  const token = named(form, "csrf_token")[0].value;
  return live.request(url, [["csrf_token", token], ...fields.filter(([name]) => name !== "csrf_token")]);
}

/** Where the game stands once the waiting rounds are counted in. */
function next() {
  const { state } = live;
  const { items, blocked } = outbox;
  const unseen = items.slice(items.findIndex(({ id }) => id === state.last) + 1);
  // Rounds that another phone has entered too are in the server's count already.
  const ahead = blocked?.question ? 0 : unseen.filter(({ isRound }) => isRound).length;
  return {
    ahead,
    after: unseen.at(-1)?.id ?? state.last,
    round: state.round + ahead,
    dealer: (state.dealer + ahead) % Number(form.dataset.seats),
    hand: unseen.length ? [] : state.hand,
  };
}

function draw() {
  const now = next();
  const overtaken = draft.isOvertaken(now.after);
  const answers = draft.kept?.answers ?? now.hand;
  const dealt = draft.kept?.dealer ?? String(now.dealer);
  if (!overtaken && dealer.value !== dealt) {
    dealer.value = dealt;
    entry.refresh();
    if (!draft.hasFigures) counter.restart();
  }
  if (!draft.hasFigures && !alike(readAnswers(form), answers)) entry.write(answers);
  form.hidden = !live.state.playing;
  one(form, "[data-overtaken]").hidden = !overtaken;
  document.body.classList.toggle("counting", !form.hidden && entry.shown !== entry.steps[0]);

  // A round that is saved at once is never seen to wait.
  const late = !live.online || Boolean(outbox.setback) || Date.now() - savedAt > SLOW_SAVE;
  if (late) moveReminders(live.root, now);
  drawWaiting(late, !draft.kept);
}

function startAgain() {
  otherEntries.open = false;
  draft.set(null);
  draw();
  entry.write(next().hand);
  entry.complain("");
  draw();
}

/**
 * Put a waiting round back in the form, to take its place in the outbox if it is still there.
 * @param {import("./outbox.js").Item} item
 */
function reopen({ id, after, fields }) {
  const replaces = outbox.items.some((item) => item.id === id) ? id : undefined;
  const dealt = replaces && fields.find(([name]) => name === "dealer")?.[1];
  draft.set({ after, answers: fields, replaces, dealer: dealt });
  draw();
  entry.write(fields);
  draft.amend({ answers: readAnswers(form) });
  draw();
}

async function sendBid() {
  const bid = bidIn(draft.kept?.answers ?? []);
  const { last } = live.state;
  if (!draft.kept?.bidOwed || draft.kept.after !== last || bid.length < 2) return;
  draft.amend({ bidOwed: false });
  const { status } = await post(bidUrl, [["after", last], ...bid]);
  if (!status || status >= 500) draft.amend({ bidOwed: true });
}

/** @param {SubmitEvent} event */
function save(event) {
  event.preventDefault();
  otherEntries.open = false;
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const missing = entry.missing(button);
  if (missing) return entry.complain(draft.kept || Date.now() > quietUntil ? missing : "");

  const type = button?.name ? button.value : "round";
  /** @type {Fields} */
  const fields = [...readAnswers(form), ["type", type], ["dealer", dealer.value]];
  if (Date.now() - arrivedAt < JUST_NOW) fields.push(["just_arrived", "1"]);
  savedAt = Date.now();
  quietUntil = savedAt + DOUBLE_TAP;
  arrivedAt = 0;
  // Into the outbox before it leaves the draft, so that it is never in neither.
  outbox.put({
    id: draft.kept?.replaces ?? newId(),
    after: draft.kept?.after ?? next().after,
    fields,
    summary: type === "round" ? entry.summary() : (button?.textContent ?? ""),
    isRound: type !== "redeal",
  });
  startAgain();
  entry.focus();
  scrollTo(0, 0);
  setTimeout(draw, SLOW_SAVE + 50);
}

/** A page from the cache may be older than what this phone has already seen. */
function catchUp() {
  const seen = recall("board");
  const { revision, release, shape } = live.state;
  const fits = seen?.game === game && seen.state.release === release && seen.state.shape === shape;
  if (fits && seen.state.revision > revision) live.show(seen.state);
}

// The form may have been tapped before this script arrived.
if (!draft.kept) draft.entered(readAnswers(form), { ...next(), hand: live.state.hand });
catchUp();
const cursor = draft.kept?.cursor;
entry.write(draft.kept?.answers ?? next().hand);
if (cursor) counter.cursor = cursor;

entry.onChange = () => {
  draft.entered(readAnswers(form), next());
  draft.amend({ cursor: counter.cursor });
  draw();
  sendBid();
};
counter.box.addEventListener("moved", () => draft.amend({ cursor: counter.cursor }));
form.addEventListener("submit", save);

onClick(form, "[data-clear]", async ({ dataset }) => {
  const { last, hand } = live.state;
  startAgain();
  if (dataset.clear && hand.length)
    await post(bidUrl, [
      ["after", last],
      ["withdraw", "1"],
    ]);
});

live.onState = (old) => {
  keep("board", { game, state: live.state });
  if (live.state.round > old.round && !outbox.items.length) arrivedAt = Date.now();
  draft.follow(next(), old.hand);
  draw();
};

live.onPoll = () => {
  draft.follow(next(), next().hand);
  draw();
  if (!live.online) return;
  outbox.flush();
  sendBid();
};

outbox.onGone = (id, successor) => {
  if (draft.kept?.after === id) draft.amend({ after: successor });
};

outbox.onChange = () => {
  const { blocked, items } = outbox;
  if (blocked?.status === 422 && items.length === 1 && !draft.kept) {
    // The round just saved is impossible: it goes straight back into the form.
    outbox.remove(items[0].id, items[0].after);
    reopen(items[0]);
    entry.complain(blocked.error ?? "");
  }
  draw();
};

document.addEventListener("click", ({ target }) => {
  otherEntries.open &&= target instanceof Node && otherEntries.contains(target);
});

// News above the form must not move its keys from under a finger.
new ResizeObserver(() => draft.kept && entry.keepInView()).observe(one(document, ".board"));

// Leaving this page during an outage could leave the table with no page at all.
onClick(document.body, "a, [data-undo]", (_, event) => {
  if (live.online) return;
  event.preventDefault();
  one(document, "#trouble").animate({ transform: ["scale(1.06)", "none"] }, 300);
});

draw();
live.start();
keepOffline();
