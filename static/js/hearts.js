/** What Hearts adds to the entry form: the moon key, and the questions that only some rounds raise. */
import { all, named, onClick, say, ticked } from "./dom.js";

/** @type {import("./entry.js").Enhance} */
export function enhance(entry) {
  const { form, counter } = entry;
  const seatWith = (/** @type {string} */ card) => Number(ticked(form, card)[0]?.value ?? -1);
  const figures = () =>
    new Map(counter.inputs.map((input) => [counter.owner(input).seat, Number(input.value)]));
  /** The penalty cards besides hearts. */
  const cards = (counter.box.dataset.cards ?? "")
    .trim()
    .split(" ")
    .map((card) => card.split(","))
    .map(([name, worth, sign]) => ({ name, worth: Number(worth), sign }));
  /** The seat whose moon is in the form, if it was entered by its cards. */
  let shooter = -1;

  function shootTheMoon() {
    for (const input of counter.inputs) {
      input.value = counter.owner(input).seat === seatWith("queen") ? String(counter.whole) : "";
      input.classList.remove("rest");
    }
    for (const { name } of cards)
      for (const pick of named(form, name)) pick.checked = Number(pick.value) === seatWith("queen");
  }

  onClick(form, "[data-moon]", () => {
    shootTheMoon();
    counter.restart();
    entry.changed();
  });
  // A moon goes with the queen.
  onClick(form, "[data-step=queen] input", () => shooter >= 0 && shootTheMoon());

  /**
   * @param {HTMLElement} part
   * @param {boolean} asked
   */
  function askOnlyIf(part, asked) {
    part.classList.toggle("later", !asked);
    if (!asked)
      for (const input of /** @type {HTMLInputElement[]} */ (all(part, "input"))) input.checked = false;
  }

  /**
   * Who can have this card, if the points that were called must also cover the ones after it.
   * @param {Map<number, number>} points
   * @param {number} at
   * @returns {number[]}
   */
  function takers(points, at) {
    return [...points.keys()].filter((seat) => {
      const rest = new Map(points).set(seat, (points.get(seat) ?? 0) - cards[at].worth);
      if ((rest.get(seat) ?? 0) < 0) return false;
      if (at + 1 < cards.length) return takers(rest, at + 1).length > 0;
      return !("noOne" in counter.box.dataset && [...rest.values()].includes(1));
    });
  }

  /** Asks who took a card only where the points leave it open, and gives the first question unanswered. */
  function askForCards() {
    const points = figures();
    let open = counter.missing;
    all(form, "[data-which]").forEach((part, at) => {
      const may = open ? [] : takers(points, at);
      askOnlyIf(part, may.length > 1);
      for (const pick of named(part, cards[at].name))
        askOnlyIf(
          /** @type {HTMLElement} */ (pick.parentElement),
          may.length > 1 && may.includes(Number(pick.value)),
        );
      const seat = may.length > 1 ? seatWith(cards[at].name) : may[0];
      if (seat < 0) open = part.dataset.missing ?? "";
      else if (may.length) points.set(seat, (points.get(seat) ?? 0) - cards[at].worth);
    });
    return open;
  }

  /** Such as "4 + Q♠ = 17". */
  function queensSum() {
    const input = counter.inputs.find((each) => counter.owner(each).seat === seatWith("queen"));
    if (!input?.value || shooter >= 0) return "";
    const held = cards.filter(({ name }) => seatWith(name) === seatWith("queen"));
    const sum = held.reduce((points, { worth }) => points + worth, Number(input.value));
    return Number.isNaN(sum) ? "" : `${[input.value, ...held.map(({ sign }) => sign)].join(" + ")} = ${sum}`;
  }

  form.addEventListener("moved", () => {
    const others = counter.inputs.filter((input) => input !== counter.current && counter.isTyped(input));
    const left = others.reduce((rest, input) => rest - Number(input.value), counter.whole);
    for (const key of all(form, "[data-count]"))
      key.classList.toggle("unlikely", !entry.isWhole && Number(key.dataset.count) > left);
  });

  return () => {
    const [moonKey] = all(form, "[data-moon]");
    const addsUp = !counter.missing;
    const withAll = [...figures()].find(([, figure]) => figure === counter.whole)?.[0] ?? -1;
    const isMoon =
      addsUp && withAll >= 0 && (!moonKey || cards.every(({ name }) => seatWith(name) === withAll));
    shooter = isMoon && moonKey ? withAll : -1;
    if (moonKey) Object.assign(moonKey, { hidden: entry.shown !== counter.box, ariaPressed: String(isMoon) });
    for (const sum of all(form, "[data-sum]")) say(sum, queensSum());
    const open = askForCards();

    const holders = [...cards.map(({ name }) => name), "jack"].map(seatWith);
    const idle = named(form, "no_tricks").filter((box) => {
      const seat = Number(box.value);
      const may = addsUp && !isMoon && !figures().get(seat) && !holders.includes(seat);
      askOnlyIf(/** @type {HTMLElement} */ (box.parentElement), may);
      return may;
    });
    for (const part of all(form, "[data-no-tricks]")) askOnlyIf(part, idle.length > 0);

    const [afterMoon] = all(form, "[data-if-moon]");
    if (afterMoon) askOnlyIf(afterMoon, isMoon);
    const unchosen = isMoon && named(form, "moon").length > 0 && !ticked(form, "moon").length;
    return open || (unchosen ? (afterMoon.dataset.missing ?? "") : "");
  };
}
