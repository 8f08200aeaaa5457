/** The table screen for whoever keeps score: it ties the form, the outbox and the live board together. */
import { keep, keepOffline, newId, recall } from "./device.js";
import { formFields, named, onClick, one, readAnswers } from "./dom.js";
import { EntryForm } from "./entry.js";
import { Live } from "./live.js";
import { Outbox } from "./outbox.js";
import { moveReminders, waitingList } from "./waiting.js";

/**
 * @typedef {import("./dom.js").Fields} Fields
 * @typedef {object} Draft A half-entered round.
 * @property {string} after the last entry when it was begun, by which the server tells the same round from the next
 * @property {Fields} answers
 * @property {string} [replaces] the waiting round that it corrects
 */

const DOUBLE_TAP = 700;
const SLOW_SAVE = 800;

/** @type {HTMLFormElement} */
const form = one(document, "#entry");
const { game = "", bidUrl = "" } = form.dataset;
const entry = await EntryForm.from(form);
const live = new Live();
const outbox = new Outbox(game, (fields) => post(form.getAttribute("action") ?? "", fields));
const drawWaiting = waitingList(outbox, ({ id, after, fields }) => {
  setDraft({
    after,
    answers: fields,
    replaces: outbox.items.some((item) => item.id === id) ? id : undefined,
  });
  entry.write(fields);
  draw();
});

/** @type {Draft | null} */
let draft = recall(`draft:${game}`);
let bidOwed = Boolean(draft) && !live.state.hand.length;
let savedAt = 0;

const isBid = (/** @type {string[]} */ [name]) => name === "declarer" || name === "bid";
const gist = (/** @type {Fields} */ fields) => String(fields.filter(([, value]) => value));

/**
 * @param {string} url
 * @param {Fields} fields
 */
function post(url, fields) {
  const token = named(form, "csrf_token")[0].value;
  return live.request(url, [["csrf_token", token], ...fields.filter(([name]) => name !== "csrf_token")]);
}

/** @param {Draft | null} value */
function setDraft(value) {
  draft = value;
  keep(`draft:${game}`, value);
}

/** Where the game stands once the waiting rounds are counted in. */
function next() {
  const { state } = live;
  const { items } = outbox;
  const unseen = items.slice(items.findIndex(({ id }) => id === state.last) + 1);
  const ahead = unseen.filter(({ id, isRound }) => isRound && id !== outbox.blocked?.item).length;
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
  const late = !live.online || Boolean(outbox.setback) || Date.now() - savedAt > SLOW_SAVE;
  const overtaken = Boolean(draft && !draft.replaces && draft.after !== now.after);
  const [dealer] = named(form, "dealer");
  const dealt = draft?.answers.find(([name]) => name === "dealer")?.[1] ?? String(now.dealer);
  if (!overtaken && dealer.value !== dealt) {
    dealer.value = dealt;
    entry.refresh();
    if (!draft) entry.counter.restart();
  }
  form.hidden = !live.state.playing;
  one(form, "[data-overtaken]").hidden = !overtaken;
  document.body.classList.toggle("counting", !form.hidden && entry.shown !== entry.steps[0]);
  if (late) moveReminders(live.root, now);
  drawWaiting(late);
}

function startAgain() {
  setDraft(null);
  draw();
  entry.write(next().hand);
  draw();
}

async function sendBid() {
  const bid = readAnswers(form).filter(isBid);
  const { last, hand } = live.state;
  if (!bidOwed || bid.length < 2 || draft?.after !== last || gist(bid) === gist(hand)) return;
  bidOwed = false;
  const { status } = await post(bidUrl, [["after", last], ...bid]);
  bidOwed ||= !status || status >= 500;
}

entry.onChange = () => {
  const [answers, { after, hand }] = [readAnswers(form), next()];
  bidOwed ||= gist(answers.filter(isBid)) !== gist((draft?.answers ?? hand).filter(isBid));
  setDraft(gist(answers) === gist(hand) ? null : { after, ...draft, answers });
  draw();
  sendBid();
};

live.onState = (old) => {
  keep("board", { game, state: live.state });
  const { after, hand } = next();
  if (draft?.after === after && gist(draft.answers) === gist(hand)) setDraft(null);
  // Follow the table's bid, unless this phone has one of its own. Nothing else in a draft is touched.
  const own = (draft?.answers ?? old.hand).filter(isBid);
  const follows = !draft || (draft.after === after && gist(own) === gist(old.hand));
  if (follows && gist(readAnswers(form).filter(isBid)) !== gist(hand)) {
    const answers = [...hand, ...(draft?.answers.filter((field) => !isBid(field)) ?? [])];
    entry.write(answers);
    if (draft) setDraft({ ...draft, answers });
  }
  draw();
};

live.onPoll = () => {
  draw();
  if (!live.online) return;
  outbox.flush();
  sendBid();
};

outbox.onGone = (id, successor) => {
  if (draft?.after === id) setDraft({ ...draft, after: successor });
};

outbox.onChange = () => {
  const { blocked, items } = outbox;
  if (blocked?.status === 422 && items.length === 1 && !draft) {
    // The round just saved is impossible: it goes straight back into the form.
    setDraft({ after: items[0].after, answers: items[0].fields.filter(([name]) => name !== "dealer") });
    outbox.remove(items[0].id, items[0].after);
    entry.write(items[0].fields);
    entry.complain(blocked.error ?? "");
  }
  if (!draft && gist(readAnswers(form)) !== gist(next().hand)) entry.write(next().hand);
  draw();
};

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  /** @type {HTMLDetailsElement} */ (one(form, ".other")).open = false;
  const missing = entry.missing(button);
  if (missing) return entry.complain(draft || Date.now() - savedAt > DOUBLE_TAP ? missing : "");
  const fields = formFields(form).filter(([name]) => !["csrf_token", "id", "after"].includes(name));
  const type = button?.name ? button.value : "round";
  const item = {
    id: draft?.replaces ?? newId(),
    after: draft?.after ?? next().after,
    fields: /** @type {Fields} */ ([...fields, ["type", type]]),
    summary: type === "round" ? entry.summary() : (button?.textContent ?? ""),
    isRound: type !== "redeal",
  };
  savedAt = Date.now();
  // Into the outbox before it leaves the draft, so that it is never in neither.
  outbox.put(item);
  startAgain();
  entry.complain("");
  entry.focus();
  scrollTo(0, 0);
  setTimeout(draw, SLOW_SAVE + 50);
});

onClick(form, "[data-clear]", () => {
  /** @type {HTMLDetailsElement} */ (one(form, ".other")).open = false;
  startAgain();
});

// Without a service worker, leaving this page during an outage would leave the table with no page at all.
onClick(document.body, "a, [data-undo] button", (_, event) => {
  if (live.online) return;
  event.preventDefault();
  one(document, "#trouble").animate({ transform: ["scale(1.06)", "none"] }, 300);
});

// A page from the cache may be older than what this phone has already seen.
const seen = recall("board");
const { revision, release, shape } = live.state;
if (
  seen?.game === game &&
  seen.state.revision > revision &&
  seen.state.release === release &&
  seen.state.shape === shape
) {
  live.show(seen.state);
}
// The form may have been tapped before this script arrived.
const tapped = !draft && gist(readAnswers(form)) !== gist(live.state.hand) && !seen;
entry.write(draft?.answers ?? (tapped ? readAnswers(form) : next().hand));
if (tapped) entry.onChange();
savedAt = -Infinity;
draw();
live.start();
keepOffline();
