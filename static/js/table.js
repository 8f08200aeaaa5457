/**
 * The table screen for whoever keeps score.
 *
 * Three things hold its state: `live` (the server's), `outbox` (saved, not yet sent) and `draft` (being entered).
 * Taps and answers change those, and `update` alone makes the screen of them.
 */
import { keep, keepOffline, newId, noteOwnWrite, recall } from "./device.js";
import { all, named, onClick, one, packed, readAnswers, say } from "./dom.js";
import { Draft } from "./draft.js";
import "./every-page.js";
import { EntryForm } from "./entry.js";
import { Live } from "./live.js";
import { Outbox } from "./outbox.js";
import { outcomeLine } from "./outcome.js";
import { moveReminders, waitingList } from "./waiting.js";
import { Ways } from "./ways.js";

/** @typedef {import("./dom.js").Fields} Fields */

const SLOW_SAVE = 800;
const JUST_NOW = 90_000;

/** @type {HTMLFormElement} */
const form = one(document, "#entry");
/** @type {HTMLDetailsElement} */
const otherEntries = one(form, ".other");
const { game = "", declareUrl = "", outcomeUrl = "", declares = "" } = form.dataset;
const [dealer] = named(form, "dealer");
const seated = named(form, "seated")[0].value;

const entry = await EntryForm.from(form);
const draft = new Draft(game, declares.split(" "), (answers) => entry.hasFigures(answers));
const live = new Live();
const outbox = new Outbox(game, (fields) => post(form.getAttribute("action") ?? "", fields));
const ways = new Ways(form, post);
const drawOutcome = outcomeLine(form, (fields) => post(outcomeUrl, fields));
const drawWaiting = waitingList(outbox, reopen);

let savedAt = 0;
let arrivedAt = 0;
/** The answers that the form shows. */
let written = "";
/** @type {Fields} What was entered the other way, in case the switch was tapped by mistake. */
let parked = [];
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
    // The round just saved is impossible or doubtful: it goes straight back into the form.
    outbox.letGo({ [items[0].id]: items[0].after });
    reopen(items[0]);
    entry.complain(blocked.error ?? "", blocked.doubt);
  }
  draft.follow(next(), outbox.successors);
  draw(next());
}

/** @param {import("./draft.js").Now} now */
function draw(now) {
  const { kept } = draft;
  const overtaken = draft.isOvertaken(now);
  const dealt = overtaken ? dealer.value : (kept?.dealer ?? String(now.dealer));
  const switched = ways.show(kept ? (kept.way ?? "exact") : (ways.chosen ?? live.state.way));
  const answers = entry.reseated(kept?.answers ?? now.hand, kept?.seated);
  const known = { hints: live.state.hints, ahead: now.ahead };
  const isNews = dealer.value !== dealt || JSON.stringify(known) !== JSON.stringify(entry.game);
  [dealer.value, entry.game] = [dealt, known];
  if (switched || packed(answers) !== written)
    write(answers, entry.hasFigures(answers) && kept?.seated === seated ? kept.cursor : undefined);
  else if (isNews) entry.refresh();
  const canScore = live.online && !overtaken && !outbox.items.length;
  drawOutcome(
    entry.missing()
      ? undefined
      : {
          fields: roundFields(now),
          summary: entry.summary(),
          revision: canScore ? live.state.revision : undefined,
        },
  );
  // A round that is being entered stays, even if another phone has ended the game with it.
  form.hidden = !live.state.playing && !(overtaken && kept);
  one(form, "[data-overtaken]").hidden = !overtaken;
  say(one(form, "[form=steps] small"), live.root.querySelector("#undo small")?.textContent ?? "");
  const followed = one(form, "[data-followed]");
  say(
    followed,
    kept?.followed && live.state.declared ? `${followed.dataset.followed} ${live.state.declared}` : "",
  );
  document.body.classList.toggle(
    "counting",
    !form.hidden && entry.shown === entry.counter.box && entry.isBegun,
  );

  // A round that is saved at once is never seen to wait.
  const late = !live.online || Boolean(outbox.setback) || Date.now() - savedAt > SLOW_SAVE;
  if (late) moveReminders(live.root, now);
  document.body.classList.toggle("behind", late && outbox.items.length > 0);
  drawWaiting(late, kept);
}

/**
 * @param {Fields} answers
 * @param {import("./counter.js").Cursor} [cursor]
 */
function write(answers, cursor) {
  written = packed(answers);
  entry.write(answers, cursor);
}

/** The form has been changed by hand. */
function entered() {
  draft.entered(readAnswers(form), next());
  draft.amend({ cursor: entry.counter.cursor, seated, way: ways.shown });
  written = packed(draft.kept?.answers ?? next().hand);
  update();
  declare();
}

function switchWay() {
  const answers = readAnswers(form);
  const declared = draft.declaredIn(answers);
  ways.chooseTheOther();
  entry.write([...declared, ...parked]);
  parked = answers.filter((field) => !declared.includes(field));
  entry.complain("");
  entered();
}

/**
 * The round as the form would send it, and with what this phone knows of its place.
 * @param {import("./draft.js").Now} now
 * @returns {Fields}
 */
function roundFields(now) {
  named(form, "in_turn")[0].value = now.chosen && String(now.dealer) === dealer.value ? "" : "1";
  named(form, "declared")[0].value = packed(draft.kept?.hand ?? now.hand);
  /** @type {HTMLInputElement[]} */
  const unseen = all(form, "[type=hidden]:not([name=csrf_token], [name=id], [name=after])");
  return [...readAnswers(form), .../** @type {Fields} */ (unseen.map(({ name, value }) => [name, value]))];
}

function startAgain() {
  otherEntries.open = false;
  parked = [];
  draft.set(null);
  write(next().hand);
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
  const way = given.get("way") ?? "exact";
  ways.show(way);
  entry.write(entry.reseated(fields, given.get("seated")));
  written = packed(readAnswers(form));
  const { round, hand } = next();
  draft.set({
    after,
    round,
    hand,
    seated,
    way,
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
  if (button === ways.button) return switchWay();
  const missing = entry.missing(button);
  if (missing) return entry.complain(missing);

  const now = next();
  const id = draft.kept?.replaces ?? newId();
  const fields = roundFields(now);
  if (button?.name) fields.push([button.name, button.value]);
  if (Date.now() - arrivedAt < JUST_NOW) fields.push(["just_arrived", "1"]);
  savedAt = Date.now();
  arrivedAt = 0;
  noteOwnWrite(id);
  // Into the outbox before it leaves the draft, so that it is never in neither.
  outbox.put({
    id,
    after: draft.kept?.after ?? now.after,
    fields,
    summary: button?.name === "type" ? (button.textContent ?? "") : entry.summary(),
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
if (!draft.kept) {
  draft.entered(readAnswers(form), { ...next(), hand: live.state.hand });
  draft.amend({ seated, way: ways.shown });
}
catchUp();
write([]);

entry.onChange = entered;
live.mayLeave = () => !outbox.items.length && (Boolean(form.hidden) || !draft.kept);
form.addEventListener("submit", save);
live.addEventListener("change", update);
outbox.addEventListener("change", () => queueMicrotask(update));
live.addEventListener("reached", () => {
  outbox.flush();
  ways.tellTheTable();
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

update();
for (const type of ["moved", "typing"])
  form.addEventListener(type, () => draft.amend({ cursor: entry.counter.cursor }));
live.start();
keepOffline();
