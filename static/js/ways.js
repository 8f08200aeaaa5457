/** Exactly, or as called: the form holds one way, and the other waits out of sight. */
import { keep, recall } from "./device.js";
import { named, one, say } from "./dom.js";

export class Ways {
  /**
   * @param {HTMLFormElement} form
   * @param {(url: string, fields: import("./dom.js").Fields) => Promise<import("./live.js").Answer>} post
   */
  constructor(form, post) {
    this.form = form;
    this.post = post;
    this.key = `way:${form.dataset.game}`;
    this.field = named(form, "way")[0];
    /** @type {HTMLButtonElement} */
    this.button = one(form, "[data-switch]");
    /** @type {Element} */
    this.waiting = one(
      document.importNode(/** @type {HTMLTemplateElement} */ (one(form, "template")).content, true),
      ".way",
    );
    this.telling = false;
  }

  get shown() {
    return this.field.value;
  }

  /** @returns {string | null} this phone's choice, until the server has it */
  get chosen() {
    return recall(this.key);
  }

  /**
   * @param {string} way
   * @returns {boolean} whether the form has changed
   */
  show(way) {
    if (way === this.shown) return false;
    const { button, field } = this;
    const old = one(this.form, ".way");
    old.replaceWith(this.waiting);
    this.waiting = old;
    [field.value, button.value] = [way, field.value];
    say(one(button, "span"), button.dataset[button.value] ?? "");
    return true;
  }

  chooseTheOther() {
    keep(this.key, this.button.value);
    this.show(this.button.value);
    this.tellTheTable();
  }

  async tellTheTable() {
    const { chosen } = this;
    if (!chosen || this.telling) return;
    this.telling = true;
    const { status } = await this.post(this.button.formAction, [["to", chosen]]);
    this.telling = false;
    if (status && status < 500 && chosen === this.chosen) keep(this.key, null);
  }
}
