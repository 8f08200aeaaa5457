/** Counting a pile of 1000 by tapping its cards. They are kept in the form, so that a reload keeps them too. */
import { keep, recall } from "./device.js";
import { all, named, onClick, one, say } from "./dom.js";

const SUITS = 4;

/**
 * @param {import("./entry.js").EntryForm} entry
 * @returns {() => void} draws the pile
 */
export function countPiles({ form, counter }) {
  const pileSwitch = one(form, "[data-count-pile]");
  const keyOf = (/** @type {string} */ rank) =>
    /** @type {HTMLButtonElement} */ (one(form, `[data-rank="${rank}"]`));
  const worth = (/** @type {string[]} */ ranks) =>
    ranks.reduce((sum, rank) => sum + Number(keyOf(rank).value), 0);

  /** @returns {Record<string, string[]>} by seat, the piles whose figure has not been typed over since */
  function piles() {
    const kept = JSON.parse(named(form, "piles")[0].value || "{}");
    const counted = counter.inputs.flatMap((input) => {
      const { seat } = counter.owner(input);
      return kept[seat]?.length && String(worth(kept[seat])) === input.value ? [[seat, kept[seat]]] : [];
    });
    return Object.fromEntries(counted);
  }

  function show() {
    if (!named(form, "piles").length) return;
    const byCards = Boolean(recall("count-piles"));
    pileSwitch.ariaPressed = String(byCards);
    one(form, "[data-pad=pile]").hidden = !byCards;
    one(form, "[data-pad=digits]").hidden = byCards;
    const own = piles()[counter.owner(counter.current).seat] ?? [];
    say(one(form, "output"), own.map((rank) => keyOf(rank).firstChild?.textContent).join(" "));
    const tapped = Object.values(piles()).flat();
    for (const key of /** @type {HTMLButtonElement[]} */ (all(form, "[data-rank]")))
      key.disabled = tapped.filter((rank) => rank === key.dataset.rank).length >= SUITS;
  }

  onClick(form, "[data-rank], [data-pile]", ({ dataset }) => {
    const input = counter.current;
    if (!input) return;
    const { seat } = counter.owner(input);
    const old = piles()[seat] ?? [];
    const pile = dataset.rank ? [...old, dataset.rank] : old.slice(0, -1);
    named(form, "piles")[0].value = JSON.stringify({ ...piles(), [seat]: pile });
    counter.goOn();
    counter.set(input, pile.length ? String(worth(pile)) : "");
  });

  pileSwitch.addEventListener("click", () => {
    keep("count-piles", !recall("count-piles") || null);
    show();
  });
  form.addEventListener("moved", show);
  return show;
}
