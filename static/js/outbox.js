/** Rounds on their way to the server. Each is kept on the phone until the server has it, and they go in order. */
import { keep, recall } from "./device.js";

/**
 * @typedef {import("./dom.js").Fields} Fields
 * @typedef {object} Item
 * @property {string} id
 * @property {string} after the entry that it follows
 * @property {Fields} fields
 * @property {string} summary
 * @property {boolean} isRound
 * @property {Fields} [decision] how its conflict is to be settled
 */

export class Outbox {
  /**
   * @param {string} game
   * @param {(fields: Fields) => Promise<import("./live.js").Answer>} post
   */
  constructor(game, post) {
    this.key = `outbox:${game}`;
    this.post = post;
    this.sending = "";
    /** @type {import("./live.js").Answer & {item: string} | undefined} Why the first item has not gone. */
    this.setback = undefined;
    this.onChange = () => {};
    /** @type {(id: string, successor: string) => void} */
    this.onGone = () => {};
  }

  /**
   * Read afresh each time, since another tab may be sending too.
   * @returns {Item[]}
   */
  get items() {
    return recall(this.key) ?? [];
  }

  set items(items) {
    keep(this.key, items.length ? items : null);
  }

  /** The setback that only a person can get past, if there is one. */
  get blocked() {
    const { setback } = this;
    return setback && setback.item === this.items[0]?.id && setback.status >= 400 && setback.status < 500
      ? setback
      : undefined;
  }

  /** @param {Item} item takes the place of one with its id, or else goes last */
  put(item) {
    const { items } = this;
    const at = items.findIndex(({ id }) => id === item.id);
    items[at < 0 ? items.length : at] = item;
    this.items = items;
    if (at === 0) this.setback = undefined;
    this.flush();
    this.onChange();
  }

  /**
   * @param {string} id
   * @param {string} successor the entry that whatever came after it now follows
   */
  remove(id, successor) {
    const others = this.items.filter((item) => item.id !== id);
    this.items = others.map((item) => (item.after === id ? { ...item, after: successor } : item));
    this.setback = undefined;
    this.onGone(id, successor);
    this.onChange();
  }

  async flush() {
    for (let item; !this.sending && !this.blocked && (item = this.items[0]);) {
      this.sending = item.id;
      const answer = await this.post(
        item.decision ?? [...item.fields, ["id", item.id], ["after", item.after]],
      );
      this.sending = "";
      if (answer.id === undefined) {
        this.setback = { ...answer, item: item.id };
        return this.onChange();
      }
      this.remove(item.id, answer.id);
    }
  }
}
