/** A figure for each seat, entered on the page's own keys. The last one is filled in from the rest. */
import { all, onClick, withNumber } from "./dom.js";

/** @typedef {{at: number, fresh: boolean}} Cursor Where the next digit goes. */

export class Counter {
  /**
   * @param {HTMLElement} box
   * @param {() => void} changed
   */
  constructor(box, changed) {
    this.box = box;
    this.changed = changed;
    /** What the figures must add up to; 0 if to anything. */
    this.whole = Number(box.dataset.whole ?? 0);
    /** @type {HTMLInputElement | undefined} */
    this.current = undefined;
    /** Whether the next digit starts a new figure. */
    this.fresh = true;

    for (const input of /** @type {HTMLInputElement[]} */ (all(box, ".figure input"))) {
      input.inputMode = "none";
      input.addEventListener("focus", () => {
        this.moveTo(input);
        input.select();
      });
      input.addEventListener("input", () => this.set(input, input.value));
    }
    onClick(box, "[data-count], [data-digit], [data-do]", ({ dataset }) => this.press(dataset));
  }

  /** @returns {HTMLInputElement[]} */
  get inputs() {
    return all(this.box, ".keys:not([hidden]) > .figure input");
  }

  /** @param {HTMLInputElement} input */
  isTyped(input) {
    return input.value !== "" && !input.classList.contains("rest");
  }

  get sum() {
    return this.inputs.reduce((sum, input) => sum + Number(input.value), 0);
  }

  /** What is off, in words; nothing if the figures add up, or are not numbers and so for the server to name. */
  get missing() {
    const off = this.whole && this.sum - this.whole;
    return off ? withNumber(this.box.dataset[off < 0 ? "short" : "over"], Math.abs(off)) : "";
  }

  /** @param {HTMLInputElement | undefined} input */
  moveTo(input) {
    this.current = input;
    this.fresh = true;
    for (const figure of all(this.box, ".figure"))
      figure.classList.toggle("current", figure === input?.parentNode);
    this.box.classList.remove("unfinished");
    this.box.dispatchEvent(new Event("moved"));
  }

  /** @returns {Cursor} */
  get cursor() {
    return { at: this.current ? this.inputs.indexOf(this.current) : -1, fresh: this.fresh };
  }

  set cursor({ at, fresh }) {
    this.moveTo(this.inputs[at]);
    if (!fresh) this.goOn();
  }

  /** The next key adds to the current figure. */
  goOn() {
    this.fresh = false;
    this.box.classList.add("unfinished");
  }

  /**
   * On to the next figure that was not typed. That may be one filled in from the rest: whoever
   * types it anyway then checks the count, and does not overwrite the seat before.
   */
  advance() {
    const { inputs } = this;
    const from = this.current ? inputs.indexOf(this.current) + 1 : 0;
    const ahead = [...inputs.slice(from), ...(this.whole ? inputs.slice(0, from) : [])];
    this.moveTo(ahead.find((input) => !this.whole || !this.isTyped(input)));
  }

  restart() {
    this.current = undefined;
    this.advance();
  }

  /**
   * @param {HTMLInputElement} input
   * @param {string} value
   */
  set(input, value) {
    input.value = value;
    input.classList.remove("rest");
    this.changed();
  }

  fill() {
    if (!this.whole) return;
    const open = this.inputs.filter((input) => !this.isTyped(input));
    for (const input of open) input.value = "";
    const rest = this.whole - this.sum;
    for (const input of open) {
      // Not under the cursor of someone who is typing.
      const known = (rest === 0 || (rest > 0 && open.length === 1)) && input !== document.activeElement;
      input.classList.toggle("rest", known);
      if (known) input.value = String(rest);
    }
  }

  /** @param {DOMStringMap} key */
  press({ count, digit, do: action }) {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (action === "erase") return this.erase();
    if (action === "next") return this.next();
    const input = this.current;
    if (!input) return;
    const old = this.isTyped(input) ? input.value : "";
    if (action === "negate") {
      this.fresh &&= old !== "";
      return this.set(input, /^[-−]/.test(old) ? old.slice(1) : `−${old}`);
    }
    const value = count ?? ((this.fresh ? "" : old) + digit).slice(0, 6);
    this.goOn();
    this.set(input, value);
    // Move on once no further digit could follow.
    if (count || value === "0" || (this.whole && Number(value) * 10 > this.whole)) this.advance();
  }

  next() {
    if (this.whole && this.current?.value === "") this.set(this.current, "0");
    this.advance();
  }

  erase() {
    const { inputs, current } = this;
    const upToHere = current ? inputs.slice(0, inputs.indexOf(current) + 1) : inputs;
    const input = upToHere.filter((each) => this.isTyped(each)).pop();
    if (!input) return;
    this.moveTo(input);
    this.fresh = false;
    this.set(input, input.value.slice(0, -1));
  }
}
