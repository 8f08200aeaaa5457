/** What 1000 adds to the entry form: marriages, the dealer who sits out, and a round as it is called. */
import { all, filledIn, named, onClick, one, say, ticked } from "./dom.js";
import { countPiles } from "./thousand-piles.js";

/** @type {import("./entry.js").Enhance} */
export function enhance(entry) {
  const { form, counter } = entry;
  const showPile = countPiles(entry);
  const picked = (/** @type {string} */ name) => ticked(form, name)[0]?.value;
  const isCalled = () => named(form, "made").length > 0;
  const idle = () => (form.querySelector("[data-sits-out]") ? named(form, "dealer")[0].value : undefined);

  // A marriage has one holder, so ticking it moves it.
  onClick(form, "[name=marriages]", (box) => {
    const [suit] = /** @type {HTMLInputElement} */ (box).value.split(" ");
    for (const other of ticked(form, "marriages"))
      other.checked = other === box || !other.value.startsWith(suit);
  });

  /**
   * @param {HTMLElement} part
   * @param {boolean} shown
   */
  function showOnlyIf(part, shown) {
    part.hidden = !shown;
    for (const input of /** @type {HTMLInputElement[]} */ (shown ? [] : all(part, "input"))) {
      if (input.type === "text") input.value = "";
      else input.checked = false;
    }
  }

  /** Whether what the declarer took could change the result. On a correction, it may always be given. */
  function figureMatters() {
    if (picked("made") !== "True") return false;
    if (!entry.game) return true;
    const [below, afterRounds] = entry.game.hints[Number(picked("declarer"))] ?? [0, 0];
    return Number(picked("bid")) < below && entry.game.ahead >= afterRounds;
  }

  form.addEventListener("refreshing", () => {
    for (const row of all(form, "[data-seat]")) showOnlyIf(row, row.dataset.seat !== idle());
    for (const figure of isCalled() ? all(form, ".figure") : []) {
      const { of } = figure.dataset;
      const isAsked =
        of === idle() ? "askTalon" in counter.box.dataset : of !== picked("declarer") || figureMatters();
      const input = /** @type {HTMLInputElement} */ (one(figure, "input"));
      // What a defender called is not what that seat took as declarer, nor the other way round.
      const role = of === picked("declarer") ? "declarer" : "other";
      if (figure.dataset.role && figure.dataset.role !== role) input.value = "";
      figure.dataset.role = role;
      if (!entry.game && role === "declarer" && isAsked && ["", "0"].includes(input.value))
        input.value = picked("bid") ?? "";
      showOnlyIf(figure, isAsked);
    }
  });
  form.addEventListener("written", () => all(form, ".figure").forEach(({ dataset }) => delete dataset.role));

  /** @param {boolean} byDigits */
  function choosePad(byDigits) {
    const [grid] = all(form, "[data-pad=counts]");
    if (!grid) return;
    grid.hidden = byDigits;
    one(form, "[data-pad=digits]").hidden = !byDigits;
  }
  onClick(form, "[data-other-figure]", () => choosePad(true));

  /** For the declarer the grid counts up from the bid, and a talon is asked for as such. */
  form.addEventListener("moved", () => {
    if (!isCalled()) return;
    choosePad(false);
    const { seat, name } = counter.owner(counter.current);
    if (String(seat) === idle()) say(one(form, "[data-ask]"), filledIn(counter.box.dataset.askTalon, name));
    const from = String(seat) === picked("declarer") ? Number(picked("bid")) : 0;
    const [noTricks, ...totals] = all(form, "[data-count]");
    noTricks?.toggleAttribute("disabled", from > 0 || String(seat) === idle());
    for (const key of totals) {
      const { dataset } = key;
      dataset.own ??= dataset.count;
      const total = from + (Number(dataset.own) || 0);
      dataset.count = from ? String(total) : dataset.own;
      say(key, String(total));
    }
  });

  return () => {
    one(form, "[data-count-pile]").classList.toggle("later", entry.shown !== counter.box || isCalled());
    for (const blind of all(form, "[data-blind]")) blind.classList.toggle("later", !picked("declarer"));
    for (const concede of all(form, "[data-concede]")) {
      const isOpen = picked("declarer") && picked("bid") && !picked("made");
      concede.classList.toggle("later", !isOpen);
      named(concede, "conceded")[0].checked &&= Boolean(isOpen);
    }
    showPile();
    return "";
  };
}
