/** What Hearts adds to the entry form: the moon key, and the questions that only some rounds raise. */
import { all, named, onClick, one, ticked } from "./dom.js";

/** @type {import("./entry.js").Enhance} */
export function enhance(entry) {
  const { form, counter } = entry;
  const moonKey = one(form, "[data-moon]");
  const seatWith = (/** @type {string} */ card) => Number(ticked(form, card)[0]?.value ?? -1);

  onClick(form, "[data-moon]", () => {
    for (const input of counter.inputs) input.value = "";
    counter.moveTo(undefined);
    counter.set(counter.inputs[seatWith("queen")], String(counter.whole));
  });

  /**
   * @param {HTMLElement} part
   * @param {boolean} asked
   */
  function askOnlyIf(part, asked) {
    part.classList.toggle("later", !asked);
    if (!asked)
      for (const input of /** @type {HTMLInputElement[]} */ (all(part, "input"))) input.checked = false;
  }

  function markUnlikelyCounts() {
    const others = counter.inputs.filter((input) => input !== counter.current && counter.isTyped(input));
    const left = others.reduce((rest, input) => rest - Number(input.value), counter.whole);
    for (const key of all(form, "[data-count]"))
      key.classList.toggle("unlikely", Number(key.dataset.count) > left);
  }
  counter.box.addEventListener("moved", markUnlikelyCounts);

  return () => {
    const hearts = counter.inputs.map((input) => Number(input.value));
    const addsUp = !counter.missing;
    const isMoon = addsUp && hearts[seatWith("queen")] === counter.whole;
    moonKey.hidden = entry.shown !== counter.box;
    moonKey.ariaPressed = String(isMoon);

    const idle = named(form, "no_tricks").filter((box, seat) => {
      const may =
        addsUp && !isMoon && !hearts[seat] && seat !== seatWith("queen") && seat !== seatWith("jack");
      askOnlyIf(/** @type {HTMLElement} */ (box.parentElement), may);
      return may;
    });
    for (const part of all(form, "[data-no-tricks]")) askOnlyIf(part, idle.length > 0);

    const [afterMoon] = all(form, "[data-if-moon]");
    if (afterMoon) askOnlyIf(afterMoon, isMoon);
    const unchosen = isMoon && named(form, "moon").length > 0 && !ticked(form, "moon").length;
    return unchosen ? (afterMoon.dataset.missing ?? "") : "";
  };
}
