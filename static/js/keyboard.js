/** Entering a round on a keyboard. */
import { named } from "./dom.js";

/** @param {import("./entry.js").EntryForm} entry */
export function listenToKeys(entry) {
  const { form, counter } = entry;
  let digits = "";

  /** @param {KeyboardEvent} event */
  function enterFigure(event) {
    event.preventDefault();
    const before = counter.current;
    if (counter.missing && before?.value === "") return;
    counter.advance();
    const next = counter.current;
    (next && next !== before && !next.classList.contains("rest") ? next : entry.save).focus();
  }

  /**
   * A seat is picked by its number, and a figure by its digits.
   * @param {KeyboardEvent} event
   */
  function pickByDigit(event) {
    event.preventDefault();
    const picks = named(entry.shown, entry.shown.dataset.step ?? "").filter(
      (pick) => !pick.closest("[hidden]"),
    );
    const begins = (/** @type {string} */ start) =>
      picks.some(({ dataset }) => dataset.key?.startsWith(start));
    const typed = [digits + event.key, event.key].find(begins) ?? "";
    const pick = picks.find(({ dataset }) => dataset.key === typed);
    digits = pick ? "" : typed;
    pick?.click();
  }

  form.addEventListener("pointerdown", () => (entry.byKeyboard = false));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || form.hidden || !(target instanceof HTMLElement))
      return;
    entry.byKeyboard = true;
    entry.arrowing = key.startsWith("Arrow") && target.matches("[type=radio]");
    if (target.matches(".figure input")) {
      if (key === "Enter") enterFigure(event);
    } else if (target.matches(".pick input") && (key === "Enter" || key === " ")) {
      event.preventDefault();
      target.click();
    } else if (/^\d$/.test(key) && !target.matches(".field *")) {
      if (entry.shown === counter.box) counter.current?.focus();
      else pickByDigit(event);
    }
  });
}
