/**
 * The table screen for whoever keeps score.
 *
 * Three things hold its state: `live` (the server's), `outbox` (saved, not yet sent) and `draft` (being entered).
 * Taps and answers change those, and `update` alone makes the screen of them.
 */
import { keep, keepOffline, newId, noteOwnWrite, recall } from "./device.js";
import { named, onClick, one, packed, readAnswers, say } from "./dom.js";
import { Draft, alike } from "./draft.js";
import { EntryForm } from "./entry.js";
import { Live } from "./live.js";
import { Outbox } from "./outbox.js";
import { moveReminders, waitingList } from "./waiting.js";
import "./writes.js";

/** @typedef {import("./dom.js").Fields} Fields */

const DOUBLE_TAP = 700;
const SLOW_SAVE = 800;
const JUST_NOW = 90_000;

/** @type {HTMLFormElement} */
const form = one(document, "#entry");
/** @type {HTMLDetailsElement} */
const otherEntries = one(form, ".other");
const { game = "", declareUrl = "", declares = "" } = form.dataset;
const [dealer] = named(form, "dealer");
const seated = named(form, "seated")[0].value;

const entry = await EntryForm.from(form);
const draft = new Draft(game, declares.split(" "), (answers) => entry.hasFigures(answers));
const live = new Live();
const outbox = new Outbox(game, (fields) => post(form.getAttribute("action") ?? "", fields));
const drawWaiting = waitingList(outbox, reopen);

let savedAt = 0;
let arrivedAt = 0;
let quietUntil = Date.now() + DOUBLE_TAP;
let { state: drawn } = live;

/**
 * @param {string} url
 * @param {Fields} fields
 */
function post(url, fields) {
  return live.request(url, [["csrf_token", named(form, "csrf_token")[0].value], ...fields]);
}

/** @returns {import("./draft.js").Now} */
function next() {
  const { state } = live;
  const { items, blocked } = outbox;
  const unseen = items.slice(items.findIndex(({ id }) => id === state.last) + 1);
  const rounds = unseen.filter(({ isRound }) => isRound);
  // Until a question is answered, the server's count is the only one there is.
  const ahead = blocked?.question ? 0 : rounds.length;
  return {
    ahead,
    after: unseen.at(-1)?.id ?? state.last,
    lastRound: rounds.at(-1)?.id ?? state.lastRound,
    moves: state.moves,
    round: state.round + ahead,
    dealer: state.dealers[ahead % state.dealers.length],
    chosen: state.chosen && !rounds.length,
    hand: unseen.length ? [] : state.hand,
  };
}

function update() {
  if (live.state !== drawn) {
    keep("board", { game, state: live.state });
    if (live.state.round > drawn.round && !outbox.items.length) arrivedAt = Date.now();
    drawn = live.state;
  }
  const { blocked, items } = outbox;
  if (blocked?.status === 422 && items.length === 1 && !draft.kept) {
    // The round just saved is impossible: it goes straight back into the form.
    outbox.letGo({ [items[0].id]: items[0].after });
    reopen(items[0]);
    entry.complain(blocked.error ?? "");
  }
  draft.follow(next(), outbox.successors);
  draw(next());
}

/** @param {import("./draft.js").Now} now */
function draw(now) {
  const { kept } = draft;
  const overtaken = draft.isOvertaken(now);
  const answers = kept?.answers ?? now.hand;
  const dealt = kept?.dealer ?? String(now.dealer);
  if (!overtaken && dealer.value !== dealt) {
    dealer.value = dealt;
    entry.refresh();
    if (!draft.hasFigures()) entry.counter.restart();
  }
  if (!alike(readAnswers(form), answers)) entry.write(answers, draft.hasFigures() ? kept?.cursor : undefined);
  // A round that is being entered stays, even if another phone has ended the game with it.
  form.hidden = !live.state.playing && !(overtaken && kept);
  one(form, "[data-overtaken]").hidden = !overtaken;
  say(one(form, "[form=steps] small"), live.root.querySelector("#undo small")?.textContent ?? "");
  const followed = one(form, "[data-followed]");
  say(
    followed,
    kept?.followed && live.state.declared ? `${followed.dataset.followed} ${live.state.declared}` : "",
  );
  document.body.classList.toggle("counting", !form.hidden && entry.shown !== entry.steps[0]);

  // A round that is saved at once is never seen to wait.
  const late = !live.online || Boolean(outbox.setback) || Date.now() - savedAt > SLOW_SAVE;
  if (late) moveReminders(live.root, now);
  drawWaiting(late, !kept);
}

function startAgain() {
  otherEntries.open = false;
  draft.set(null);
  entry.write(next().hand);
  entry.complain("");
  update();
}

/**
 * Put a waiting round back in the form, to take its place in the outbox if it is still there.
 * @param {import("./outbox.js").Item} item
 */
function reopen({ id, after, fields }) {
  const replaces = outbox.items.some((item) => item.id === id) ? id : undefined;
  const given = new Map(fields);
  dealer.value = given.get("dealer") ?? dealer.value;
  entry.write(entry.reseated(fields, given.get("seated")));
  const { round, hand } = next();
  draft.set({
    after,
    round,
    hand,
    seated,
    replaces,
    answers: readAnswers(form),
    dealer: replaces && dealer.value,
  });
}

async function declare() {
  const { kept } = draft;
  const { last } = live.state;
  if (!kept?.owed || kept.after !== last || !entry.isAnswered(draft.declares)) return;
  draft.amend({ owed: false });
  const { status } = await post(declareUrl, [["after", last], ...draft.declaredIn(kept.answers)]);
  if (!status || status >= 500) draft.amend({ owed: true });
}

/** @param {SubmitEvent} event */
function save(event) {
  event.preventDefault();
  otherEntries.open = false;
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const missing = entry.missing(button);
  if (missing) return entry.complain(draft.kept || Date.now() > quietUntil ? missing : "");

  const now = next();
  const type = button?.name ? button.value : "round";
  const id = draft.kept?.replaces ?? newId();
  /** @type {Fields} */
  const fields = [
    ...readAnswers(form),
    ["type", type],
    ["dealer", dealer.value],
    ["seated", seated],
    ["in_turn", now.chosen && String(now.dealer) === dealer.value ? "" : "1"],
    ["declared", packed(draft.kept?.hand ?? now.hand)],
  ];
  if (Date.now() - arrivedAt < JUST_NOW) fields.push(["just_arrived", "1"]);
  savedAt = Date.now();
  quietUntil = savedAt + DOUBLE_TAP;
  arrivedAt = 0;
  noteOwnWrite(id);
  // Into the outbox before it leaves the draft, so that it is never in neither.
  outbox.put({
    id,
    after: draft.kept?.after ?? now.after,
    fields,
    summary: button?.name ? (button.textContent ?? "") : entry.summary(),
    isRound: !button?.hasAttribute("data-between-rounds"),
  });
  startAgain();
  entry.focus();
  scrollTo(0, 0);
  setTimeout(update, SLOW_SAVE + 50);
}

/** A page from the cache may be older than what this phone has already seen. */
function catchUp() {
  const seen = recall("board");
  const { revision, release, shape } = live.state;
  const fits = seen?.game === game && seen.state.release === release && seen.state.shape === shape;
  if (fits && seen.state.revision > revision) live.show(seen.state);
  drawn = live.state;
}

// The form may have been tapped before this script arrived.
if (!draft.kept) draft.entered(readAnswers(form), { ...next(), hand: live.state.hand });
catchUp();
draft.amend({ answers: entry.reseated(draft.kept?.answers ?? [], draft.kept?.seated), seated });
entry.write(draft.kept?.answers ?? next().hand, draft.kept?.cursor);

entry.onChange = () => {
  draft.entered(readAnswers(form), next());
  draft.amend({ cursor: entry.counter.cursor, seated });
  update();
  declare();
};
form.addEventListener("moved", () => draft.amend({ cursor: entry.counter.cursor }), true);
form.addEventListener("submit", save);
live.addEventListener("change", update);
outbox.addEventListener("change", () => queueMicrotask(update));
live.addEventListener("reached", () => {
  outbox.flush();
  declare();
});

onClick(form, "[data-clear]", ({ dataset }) => {
  const { last, hand } = live.state;
  startAgain();
  if (dataset.clear && hand.length)
    post(declareUrl, [
      ["after", last],
      ["withdraw", "1"],
    ]);
});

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

update();
live.start();
keepOffline();
