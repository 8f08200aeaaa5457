/** An entry form, one question at a time, by touch or by keyboard. It scores nothing. */
import { Counter } from "./counter.js";
import { all, named, onClick, one, say, ticked, writeAnswers } from "./dom.js";

/**
 * What one game adds to its form: each game's module exports `enhance`.
 * @typedef {(entry: EntryForm) => () => string} Enhance
 * The function returned tidies the form after each change, and says what is still missing.
 */

const DOUBLE_TAP = { pixels: 18, time: 300 };

export class EntryForm {
  /** @param {HTMLFormElement} form */
  static async from(form) {
    const { script } = form.dataset;
    return new EntryForm(form, script ? (await import(script)).enhance : () => () => "");
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Enhance} enhance
   */
  constructor(form, enhance) {
    this.form = form;
    this.steps = all(form, "[data-step]");
    this.save = one(form, "[data-save]");
    this.counter = new Counter(one(form, "[data-counter]"), () => this.changed());
    /** @type {HTMLElement | undefined} A step that is kept open although it has its answer. */
    this.revisiting = undefined;
    /** @type {HTMLElement} */
    this.shown = this.counter.box;
    this.figureNames = [
      ...new Set(all(form, ".figure input").map((input) => input.getAttribute("name") ?? "")),
    ];
    this.wanting = "";
    this.digits = "";
    /** @type {{event: MouseEvent, shown: HTMLElement} | undefined} */
    this.lastTap = undefined;
    this.byKeyboard = false;
    this.arrowing = false;
    this.onChange = () => {};
    this.tidy = enhance(this);

    form.addEventListener("pointerdown", () => (this.byKeyboard = false));
    form.addEventListener("click", (event) => this.ignoreDoubleTap(event), true);
    onClick(form, ".pick input", (input) => this.picked(input));
    onClick(form, "[data-back]", ({ dataset }) => {
      this.revisiting = this.steps.find((step) => step.dataset.step === dataset.back);
      this.changed();
    });
    form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLElement && !target.matches(".pick input")) this.changed();
    });
    document.addEventListener("keydown", (event) => this.keyDown(event));
  }

  /** @param {HTMLElement} step */
  answer(step) {
    const picks = ticked(step, step.dataset.step ?? "");
    return picks.length === Number(step.dataset.needs)
      ? picks.map(({ dataset }) => dataset.crumb).join(" ")
      : "";
  }

  /**
   * The first tap of two brings up the next question, and the second would answer it unseen.
   * @param {MouseEvent} event
   */
  ignoreDoubleTap(event) {
    if (!event.detail) return;
    const last = this.lastTap;
    const near = last && Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_TAP.pixels;
    if (near && last.shown !== this.shown && event.timeStamp - last.event.timeStamp < DOUBLE_TAP.time) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      this.lastTap = { event, shown: this.shown };
    }
  }

  /** @param {HTMLElement} input */
  picked(input) {
    // Arrow keys click each radio button that they pass, which is not yet a choice.
    this.revisiting = this.arrowing ? (input.closest("fieldset") ?? undefined) : undefined;
    this.arrowing = false;
    this.changed();
  }

  changed() {
    const before = this.shown;
    this.complain("");
    this.refresh();
    this.onChange();
    if (this.shown !== before) this.focus();
    this.keepInView();
  }

  keepInView() {
    if (this.steps.length && !("all" in this.form.dataset)) this.form.scrollIntoView({ block: "nearest" });
  }

  focus() {
    const typing = this.byKeyboard && this.shown === this.counter.box;
    ((typing && this.counter.current) || this.shown).focus({ preventScroll: !this.byKeyboard });
  }

  refresh() {
    const { form, counter, steps } = this;
    form.dispatchEvent(new Event("refreshing"));
    this.shown = this.revisiting ?? steps.find((step) => !this.answer(step)) ?? counter.box;
    counter.fill();
    const extra = this.tidy();
    this.wanting = counter.missing || extra;
    if (!("all" in form.dataset)) {
      for (const part of [...steps, counter.box]) part.classList.toggle("later", part !== this.shown);
    }
    for (const crumb of all(form, "[data-back]")) {
      say(crumb, this.answer(one(form, `[data-step=${crumb.dataset.back}]`)));
      crumb.hidden = !crumb.textContent;
    }
    const counting = this.shown === counter.box && this.stepsNeeded() === undefined;
    say(this.save, (counting && this.wanting) || (this.save.dataset.save ?? ""));
    this.save.classList.toggle("wanting", Boolean(this.missing()));
  }

  /**
   * An entry with no play needs only the first steps. A whole round, undefined here, needs everything.
   * @param {HTMLElement | null} [button]
   */
  stepsNeeded(button) {
    const needed = button?.dataset.steps ?? ticked(this.form, "type")[0]?.dataset.steps;
    return needed === undefined ? undefined : Number(needed);
  }

  /** @param {HTMLElement | null} [button] */
  missing(button) {
    const needed = this.stepsNeeded(button);
    const open = this.steps.slice(0, needed).find((step) => !this.answer(step));
    return open?.dataset.missing ?? (needed === undefined ? this.wanting : "");
  }

  /** @param {string} message */
  complain(message) {
    say(one(this.form, "[data-error]"), message);
    if (message) this.keepInView();
  }

  /**
   * Whether the steps of these names have their answers.
   * @param {string[]} names
   */
  isAnswered(names) {
    const steps = this.steps.filter(({ dataset }) => names.includes(dataset.step ?? ""));
    return steps.length > 0 && steps.every((step) => this.answer(step));
  }

  /** @param {import("./dom.js").Fields} answers */
  hasFigures(answers) {
    return answers.some(([name, value]) => value && this.figureNames.includes(name));
  }

  /**
   * Answers that were entered at another seating, with each figure at its player's present chair.
   * @param {import("./dom.js").Fields} answers
   * @param {string} [then]
   * @returns {import("./dom.js").Fields}
   */
  reseated(answers, then) {
    const now = named(this.form, "seated")[0].value;
    if (!then || then === now) return answers;
    const moved = this.figureNames.flatMap((name) => {
      const figures = new URLSearchParams(answers).getAll(name);
      const figureOf = (/** @type {string} */ seat) => figures[then.split(" ").indexOf(seat)] ?? "";
      return now.split(" ").map((seat) => /** @type {[string, string]} */ ([name, figureOf(seat)]));
    });
    return [...answers.filter(([name]) => !this.figureNames.includes(name)), ...moved];
  }

  /**
   * @param {import("./dom.js").Fields} fields
   * @param {import("./counter.js").Cursor} [cursor]
   */
  write(fields, cursor) {
    writeAnswers(this.form, fields);
    this.revisiting = undefined;
    this.refresh();
    this.counter.restart();
    if (cursor) this.counter.cursor = cursor;
    if (!this.counter.current && "all" in this.form.dataset) this.counter.moveTo(this.counter.inputs[0]);
  }

  /** The round in a line, for when the server cannot be asked to describe it. */
  summary() {
    const figures = this.counter.inputs.map(
      (input) => `${input.previousSibling?.textContent} ${input.value}`,
    );
    const marks = all(this.counter.box, ":checked").map(
      (box) => box.dataset.crumb ?? box.nextSibling?.textContent,
    );
    return [...this.steps.map((step) => this.answer(step)), figures.join(", "), ...marks].join(" · ");
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const { key, target } = event;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      this.form.hidden ||
      !(target instanceof HTMLElement)
    )
      return;
    this.byKeyboard = true;
    this.arrowing = key.startsWith("Arrow") && target.matches("[type=radio]");
    if (target.matches(".figure input")) {
      if (key === "Enter") this.enterFigure(event);
    } else if (target.matches(".pick input") && (key === "Enter" || key === " ")) {
      event.preventDefault();
      target.click();
    } else if (/^\d$/.test(key) && !target.matches(".field *")) {
      if (this.shown === this.counter.box) this.counter.current?.focus();
      else this.pickByDigit(event);
    }
  }

  /** @param {KeyboardEvent} event */
  enterFigure(event) {
    event.preventDefault();
    const { counter } = this;
    if (counter.whole && counter.current?.value === "") return;
    counter.advance();
    const next = counter.current;
    (next && !next.classList.contains("rest") ? next : this.save).focus();
  }

  /**
   * A seat is picked by its number, and a figure by its digits.
   * @param {KeyboardEvent} event
   */
  pickByDigit(event) {
    event.preventDefault();
    const picks = named(this.shown, this.shown.dataset.step ?? "").filter(
      (pick) => !pick.closest("[hidden]"),
    );
    const begins = (/** @type {string} */ digits) =>
      picks.some(({ dataset }) => dataset.key?.startsWith(digits));
    const digits = [this.digits + event.key, event.key].find(begins) ?? "";
    const pick = picks.find(({ dataset }) => dataset.key === digits);
    this.digits = pick ? "" : digits;
    pick?.click();
  }
}
