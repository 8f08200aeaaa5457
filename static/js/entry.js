/** An entry form, one question at a time. It scores nothing. */
import { Counter } from "./counter.js";
import { all, named, onClick, one, say, ticked, writeAnswers } from "./dom.js";
import { listenToKeys } from "./keyboard.js";

/**
 * @typedef {import("./dom.js").Fields} Fields
 *
 * @typedef {(entry: EntryForm) => () => string} Enhance
 * What one game adds to its form: each game's module exports `enhance`. The function returned tidies the
 * form after each change, and says what is still missing.
 */

export class EntryForm {
  /** @param {HTMLFormElement} form */
  static async from(form) {
    // A browser that has been given the plain form must be left with it.
    if (document.documentElement.classList.contains("plain")) await new Promise(() => {});
    const { script } = form.dataset;
    return new EntryForm(form, script ? (await import(script)).enhance : () => () => "");
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Enhance} enhance
   */
  constructor(form, enhance) {
    this.form = form;
    this.save = one(form, "[data-save]");
    this.counter = new Counter(form, () => this.changed());
    /** Whether all its questions show at once. */
    this.isWhole = "all" in form.dataset;
    /** @type {HTMLElement | undefined} A step that is kept open although it has its answer. */
    this.revisiting = undefined;
    /** @type {HTMLElement} */
    this.shown = this.counter.box;
    this.wanting = "";
    this.byKeyboard = false;
    this.arrowing = false;
    /** @type {{hints: any, ahead: number} | undefined} What the server has said, and how many rounds ago. */
    this.game = undefined;
    this.onChange = () => {};
    this.tidy = enhance(this);

    onClick(form, ".pick input", (input, event) => this.picked(input, event));
    onClick(form, "[data-back]", ({ dataset }) => {
      this.revisiting = this.steps.find((step) => step.dataset.step === dataset.back);
      this.changed();
    });
    form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLElement && !target.matches(".pick input")) this.changed();
    });
    listenToKeys(this);
  }

  get steps() {
    return all(this.form, "[data-step]");
  }

  /** A form that opens on its figures has not been begun until one is there. */
  get isBegun() {
    return this.steps.length > 0 || this.counter.inputs.some(({ value }) => value);
  }

  /** @param {HTMLElement} step */
  answer(step) {
    const picks = ticked(step, step.dataset.step ?? "");
    return picks.length === Number(step.dataset.needs)
      ? picks.map(({ dataset }) => dataset.crumb).join(" ")
      : "";
  }

  /**
   * @param {HTMLElement} input
   * @param {Event} event
   */
  picked(input, event) {
    const step = input.closest("fieldset") ?? undefined;
    if (step?.dataset.full && ticked(step, step.dataset.step ?? "").length > Number(step.dataset.needs)) {
      event.preventDefault();
      return this.complain(step.dataset.full);
    }
    // Arrow keys click each radio button that they pass, which is not yet a choice.
    this.revisiting = this.arrowing ? step : undefined;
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
    if (this.form.matches(".table *")) this.form.scrollIntoView({ block: "nearest" });
  }

  focus() {
    const typing = this.byKeyboard && this.shown === this.counter.box;
    ((typing && this.counter.current) || this.shown).focus({ preventScroll: !this.byKeyboard });
  }

  refresh() {
    const { form, counter, steps } = this;
    const was = this.shown;
    form.dispatchEvent(new Event("refreshing"));
    this.shown = this.revisiting ?? steps.find((step) => !this.answer(step)) ?? counter.box;
    const hasCursor = counter.inputs.some((input) => input === counter.current);
    if (!hasCursor || (was !== this.shown && !this.isWhole)) counter.restart();
    counter.fill();
    const extra = this.tidy();
    this.wanting = counter.missing || extra;
    const needed = this.stepsNeeded();
    for (const [at, part] of [...steps, counter.box].entries())
      part.classList.toggle("later", this.isWhole ? at >= (needed ?? Infinity) : part !== this.shown);
    for (const crumb of all(form, "[data-back]")) {
      say(crumb, this.answer(one(form, `[data-step=${crumb.dataset.back}]`)));
      crumb.hidden = !crumb.textContent;
    }
    const counting = this.shown === counter.box && this.isBegun && needed === undefined;
    say(this.save, (counting && this.wanting) || (this.save.dataset.save ?? ""));
    this.save.classList.toggle("wanting", Boolean(this.missing()));
  }

  /**
   * An entry with no play needs only the first steps. A whole round, undefined here, needs everything.
   * @param {HTMLElement | null} [button]
   */
  stepsNeeded(button) {
    const needed = button?.dataset.steps ?? all(this.form, "[data-steps]:checked")[0]?.dataset.steps;
    return needed === undefined ? undefined : Number(needed);
  }

  /** @param {HTMLElement | null} [button] */
  missing(button) {
    const needed = this.stepsNeeded(button);
    const open = this.steps.slice(0, needed).find((step) => !this.answer(step));
    return open?.dataset.missing ?? (needed === undefined ? this.wanting : "");
  }

  /**
   * @param {string} message
   * @param {boolean} [onlyDoubt] whether the round can be saved all the same
   */
  complain(message, onlyDoubt = false) {
    for (const sure of all(this.form, "[name=sure]")) sure.hidden = !onlyDoubt;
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

  get figureName() {
    return one(this.form, ".figure input").getAttribute("name") ?? "";
  }

  /** @param {Fields} answers */
  hasFigures(answers) {
    return answers.some(([name, value]) => value && name === this.figureName);
  }

  /**
   * Answers that were entered at another seating, with each figure at its player's present chair.
   * @param {Fields} answers
   * @param {string} [then]
   * @returns {Fields}
   */
  reseated(answers, then) {
    const [now, name] = [named(this.form, "seated")[0].value, this.figureName];
    if (!then || then === now) return answers;
    const figures = new URLSearchParams(answers).getAll(name);
    /** @type {Fields} */
    const moved = now.split(" ").map((seat) => [name, figures[then.split(" ").indexOf(seat)] ?? ""]);
    return [...answers.filter((field) => field[0] !== name), ...moved];
  }

  /**
   * @param {Fields} fields
   * @param {import("./counter.js").Cursor} [cursor]
   */
  write(fields, cursor) {
    writeAnswers(this.form, fields);
    for (const fold of /** @type {HTMLDetailsElement[]} */ (all(this.form, "[data-step] details")))
      fold.open = Boolean(fold.querySelector(":checked"));
    this.revisiting = undefined;
    this.form.dispatchEvent(new Event("written"));
    this.refresh();
    this.counter.restart();
    if (cursor) this.counter.cursor = cursor;
  }

  /** The round in a line, for when the server cannot be asked what it does. */
  summary() {
    const { counter, steps } = this;
    const [unplayed] = all(this.form, "[data-steps]:checked");
    if (unplayed) {
      const answers = steps.slice(0, this.stepsNeeded()).map((step) => this.answer(step));
      return [...answers, unplayed.nextSibling?.textContent].join(" · ");
    }
    const figures = counter.inputs.map((input) => `${counter.owner(input).name} ${input.value}`);
    const marks = all(counter.box, ":checked").map(
      (box) => box.dataset.crumb ?? box.nextSibling?.textContent,
    );
    return [...steps.map((step) => this.answer(step)), figures.join(", "), ...marks].join(" · ");
  }
}
