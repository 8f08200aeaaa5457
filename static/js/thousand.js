/** What 1000 adds to the entry form: marriages, the dealer who sits out, and counting a pile card by card. */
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
  /** @type {Map<HTMLInputElement | undefined, HTMLButtonElement[]>} The rank keys tapped for each figure. */
  const piles = new Map();
  const pointsOf = (/** @type {HTMLButtonElement[]} */ pile) =>
    String(pile.reduce((sum, key) => sum + +key.value, 0));

  function show() {
    for (const [input, pile] of piles) if (input?.value !== pointsOf(pile)) piles.delete(input);
    say(one(form, "output"), (piles.get(counter.current) ?? []).map(({ dataset }) => dataset.rank).join(" "));
    const tapped = [...piles.values()].flat();
    for (const key of /** @type {HTMLButtonElement[]} */ (all(form, "[data-rank]"))) {
      key.disabled = tapped.filter((other) => other === key).length >= SUITS;
    }
  }

  onClick(form, "[data-rank], [data-pile]", (key) => {
    const input = counter.current;
    if (!input) return;
    const old = piles.get(input) ?? [];
    const pile = key instanceof HTMLButtonElement && key.dataset.rank ? [...old, key] : old.slice(0, -1);
    piles.set(input, pile);
    counter.set(input, pile.length ? pointsOf(pile) : "");
  });
  pileSwitch.addEventListener("click", () => {
    const counting = pileSwitch.ariaPressed !== "true";
    pileSwitch.ariaPressed = String(counting);
    one(form, "[data-pad=pile]").hidden = !counting;
    one(form, "[data-pad=digits]").hidden = counting;
  });
  counter.box.addEventListener("moved", show);
  return show;
}
