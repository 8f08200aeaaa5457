/** What 1000 adds to the entry form: marriages, the dealer who sits out, and counting a pile card by card. */
import { keep, recall } from "./device.js";
import { all, named, onClick, one, say, ticked } from "./dom.js";

const SUITS = 4;

/** @type {import("./entry.js").Enhance} */
export function enhance(entry) {
  const { form, counter } = entry;
  const pileSwitch = one(form, "[data-count-pile]");
  const showPile = countPiles(entry, pileSwitch);

  // A marriage has one holder, so ticking it moves it.
  onClick(counter.box, "[name=marriages]", (box) => {
    const [suit] = /** @type {HTMLInputElement} */ (box).value.split(" ");
    for (const other of ticked(form, "marriages"))
      other.checked = other === box || !other.value.startsWith(suit);
  });

  function seatTheDealerOut() {
    const dealer = named(form, "dealer")[0].value;
    for (const row of all(form, "[data-seat]")) {
      row.hidden = row.dataset.seat === dealer;
      for (const input of /** @type {HTMLInputElement[]} */ (row.hidden ? all(row, "input") : [])) {
        if (input.name === "cards") input.value = "";
        else input.checked = false;
      }
    }
    if (counter.current?.closest("[hidden]")) counter.restart();
  }
  if (form.querySelector("[data-sits-out]")) form.addEventListener("refreshing", seatTheDealerOut);

  return () => {
    pileSwitch.classList.toggle("later", entry.shown !== counter.box);
    for (const blind of all(form, "[data-blind]"))
      blind.classList.toggle("later", !ticked(form, "declarer").length);
    showPile();
    return "";
  };
}

/**
 * @param {import("./entry.js").EntryForm} entry
 * @param {HTMLElement} pileSwitch
 */
function countPiles({ form, counter }, pileSwitch) {
  /** @type {Map<HTMLInputElement | undefined, {keys: HTMLButtonElement[], points: string}>} */
  const piles = new Map();

  function show() {
    for (const [input, { points }] of piles) if (input?.value !== points) piles.delete(input);
    say(
      one(form, "output"),
      (piles.get(counter.current)?.keys ?? []).map(({ dataset }) => dataset.rank).join(" "),
    );
    const tapped = [...piles.values()].flatMap(({ keys }) => keys);
    for (const key of /** @type {HTMLButtonElement[]} */ (all(form, "[data-rank]"))) {
      key.disabled = tapped.filter((other) => other === key).length >= SUITS;
    }
  }

  onClick(form, "[data-rank], [data-pile]", (key) => {
    const input = counter.current;
    if (!input) return;
    const keys = piles.get(input)?.keys ?? [];
    // After a reload the cards are forgotten but their points are not, and the count goes on from there.
    const sofar = keys.length || !counter.fresh ? Number(input.value) : 0;
    const adds = key instanceof HTMLButtonElement && Boolean(key.dataset.rank);
    const change = adds ? Number(key.value) : -Number(keys.pop()?.value ?? sofar);
    if (adds) keys.push(key);
    const points = keys.length || sofar + change ? String(sofar + change) : "";
    piles.set(input, { keys, points });
    counter.goOn();
    counter.set(input, points);
  });

  /** @param {boolean} byCards */
  function choosePad(byCards) {
    pileSwitch.ariaPressed = String(byCards);
    one(form, "[data-pad=pile]").hidden = !byCards;
    one(form, "[data-pad=digits]").hidden = byCards;
    keep("count-piles", byCards || null);
  }
  pileSwitch.addEventListener("click", () => choosePad(pileSwitch.ariaPressed !== "true"));
  choosePad(Boolean(recall("count-piles")));
  counter.box.addEventListener("moved", show);
  return show;
}
