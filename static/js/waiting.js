/** Shows the rounds that wait in the outbox, and asks about one that cannot be stored. */
import { all, named, onClick, one, say, filledIn } from "./dom.js";
import { screenChanged } from "./taps.js";

/**
 * @param {import("./outbox.js").Outbox} outbox
 * @param {(item: import("./outbox.js").Item) => void} reopen puts a round back in the form
 * @returns {(visible: boolean, draft: import("./draft.js").Kept | null) => void} draws the list
 */
export function waitingList(outbox, reopen) {
  const box = one(document, "#waiting");
  const question = one(box, "[data-question]");
  const why = one(box, "[data-reason]");
  /** @type {unknown} */
  let asked;

  onClick(box, "[data-do]", ({ dataset }) => {
    if (dataset.do === "retry") return outbox.retry();
    if (dataset.do === "sure")
      return outbox.put({ ...outbox.culprit, fields: [...outbox.culprit.fields, ["sure", "1"]] });
    const item = dataset.do === "withdraw" ? outbox.items[outbox.items.length - 1] : outbox.culprit;
    if (dataset.do !== "correct") outbox.remove(item);
    if (dataset.do !== "discard") reopen(item);
    outbox.dispatchEvent(new Event("change"));
  });

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    const { value } = /** @type {HTMLButtonElement} */ (event.submitter);
    outbox.retry([
      ["mark", named(box, "mark")[0].value],
      ["choice", value],
    ]);
  });

  function ask() {
    const { blocked } = outbox;
    asked = blocked;
    // The markup is the server's own, with players' text escaped.
    question.innerHTML = blocked ? (blocked.question ?? one(box, "template").innerHTML) : "";
    screenChanged();
    if (!blocked) return;
    if (!blocked.question) {
      say(one(question, ".error"), blocked.error ?? "");
      say(one(question, "[data-summary]"), outbox.culprit.summary);
      one(question, "[data-do=sure]").hidden = !blocked.doubt;
      one(question, "[data-do=retry]").hidden = Boolean(blocked.doubt);
      one(question, "[data-do=correct]").hidden = blocked.status !== 422;
    }
    question.querySelector("h2")?.focus();
    question.scrollIntoView({ block: "nearest" });
  }

  return (visible, draft) => {
    const { items, blocked, setback } = outbox;
    const asking = blocked?.question ? outbox.sequence : blocked ? [outbox.culprit] : [];
    box.hidden = !visible || !items.length;
    const count = one(box, "[data-count]");
    say(count, filledIn(count.dataset.count, items.length));
    const reason = (!box.hidden && !blocked && setback?.error) || "";
    const isNews = reason && reason !== why.textContent;
    say(why, reason);
    for (const part of all(box, "[data-unless-asking]")) part.hidden = Boolean(blocked);
    one(box, "ol").replaceChildren(
      ...items
        .filter(({ id }) => !asking.some((item) => item.id === id))
        .map(({ summary }) => Object.assign(document.createElement("li"), { textContent: summary })),
    );
    if (blocked !== asked) ask();
    if (isNews) box.scrollIntoView(); // At a crowded table it begins behind the keys.
    // These put a round into the form, where it would wipe out another.
    for (const button of all(box, "[data-do=withdraw], [data-do=correct]"))
      button.toggleAttribute("disabled", Boolean(draft));
    // These are about the round as it was, which is being corrected.
    for (const button of all(box, "[data-do=sure], [data-do=retry]"))
      button.toggleAttribute("disabled", Boolean(draft?.replaces));
  };
}

/**
 * Move the reminders on by the rounds that the server has not seen yet.
 * @param {HTMLElement} board
 * @param {{ahead: number, round: number, dealer: number}} next
 */
export function moveReminders(board, { ahead, round, dealer }) {
  for (const element of all(board, "[data-cycle]")) {
    const texts = (element.dataset.cycle ?? "").split("\n");
    say(element, texts[ahead % texts.length]);
  }
  if (ahead) say(one(document, "#announcement"), board.querySelector(".headline")?.textContent ?? "");
  for (const title of all(board, "[data-round]")) say(title, filledIn(title.dataset.round, round));
  for (const badge of all(board, "[data-dealer]")) badge.hidden = Number(badge.dataset.dealer) !== dealer;
  for (const element of all(board, "[data-once], [data-undo]")) element.hidden = ahead > 0;
}
