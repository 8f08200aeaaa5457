/** A figure for each chair, entered on the page's own keys. With a fixed sum, the last follows from the rest. */
import { all, onClick, one, say, filledIn } from "./dom.js";

/** @typedef {{at: number, fresh: boolean}} Cursor Where the next digit goes. */

export class Counter {
  /**
   * @param {HTMLFormElement} form
   * @param {() => void} changed
   */
  constructor(form, changed) {
    this.form = form;
    this.changed = changed;
    /** @type {HTMLInputElement | undefined} */
    this.current = undefined;
    /** Whether the next digit starts a new figure. */
    this.fresh = true;

    const onFigure = (/** @type {string} */ type, /** @type {(input: HTMLInputElement) => void} */ act) =>
      form.addEventListener(type, ({ target }) => {
        if (target instanceof HTMLInputElement && target.matches(".figure input")) act(target);
      });
    onFigure("focusin", (input) => {
      this.moveTo(input);
      input.select();
    });
    onFigure("input", (input) => this.set(input, input.value));
    onClick(form, "[data-count], [data-digit], [data-do]", ({ dataset }) => this.press(dataset));
  }

  get box() {
    return one(this.form, "[data-counter]");
  }

  /** What the figures must add up to; 0 if to anything. */
  get whole() {
    return Number(this.box.dataset.whole ?? 0);
  }

  /** @returns {HTMLInputElement[]} */
  get inputs() {
    return all(this.box, ".keys:not([hidden]) > .figure:not([hidden]) input");
  }

  /** @param {HTMLInputElement | undefined} input */
  owner(input) {
    const { of, name = "" } = input?.parentElement?.dataset ?? {};
    return { seat: Number(of), name };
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
    const { dataset } = this.box;
    const blank = dataset.blank && this.inputs.find((input) => !this.isTyped(input));
    if (blank) return filledIn(dataset.blank, this.owner(blank).name);
    const off = this.whole && this.sum - this.whole;
    return off ? filledIn(dataset[off < 0 ? "short" : "over"], Math.abs(off)) : "";
  }

  /** @param {HTMLInputElement | undefined} input */
  moveTo(input) {
    const { box } = this;
    this.current = input;
    this.fresh = true;
    for (const figure of all(box, ".figure"))
      figure.classList.toggle("current", figure === input?.parentNode);
    for (const ask of all(box, "[data-ask]")) say(ask, filledIn(ask.dataset.ask, this.owner(input).name));
    box.classList.remove("unfinished");
    this.form.dispatchEvent(new Event("moved"));
  }

  /** @returns {Cursor} */
  get cursor() {
    return { at: this.current ? this.inputs.indexOf(this.current) : -1, fresh: this.fresh };
  }

  set cursor({ at, fresh }) {
    this.moveTo(this.inputs[at] ?? this.current);
    if (!fresh) this.goOn();
  }

  /** The next key adds to the current figure. */
  goOn() {
    this.fresh = false;
    this.box.classList.add("unfinished");
    this.form.dispatchEvent(new Event("typing"));
  }

  /**
   * On to the next figure that was not typed. That may be one filled in from the rest: whoever types it
   * anyway then checks the count, and does not overwrite the seat before. When all are typed the keys go
   * on to the next chair, and round again until the figures are right.
   */
  advance() {
    const { inputs, current } = this;
    const from = current ? inputs.indexOf(current) + 1 : 0;
    const needsAll = this.whole || this.box.dataset.blank;
    const open = [...inputs.slice(from), ...inputs.slice(0, from)].find((input) => !this.isTyped(input));
    this.moveTo((needsAll && open) || inputs[from] || (this.missing ? inputs[0] : current));
  }

  restart() {
    for (const input of /** @type {HTMLInputElement[]} */ (all(this.box, ".figure input")))
      input.inputMode = "none";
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
    const most = this.whole || Number(this.box.dataset.most ?? Infinity);
    this.goOn();
    this.set(input, value);
    // Move on once no further digit could follow.
    if (count || value === "0" || Number(value) * 10 > most) this.advance();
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
    const byDigits = this.box.querySelector("[data-pad=digits]:not([hidden])");
    if (input !== current) this.moveTo(input);
    this.fresh = !byDigits;
    this.set(input, byDigits ? input.value.slice(0, -1) : "");
  }
}
