/** The round being entered: it outlives a reload, and follows the bid that the table has made. */
import { keep, recall } from "./device.js";

/**
 * @typedef {import("./dom.js").Fields} Fields
 * @typedef {object} Kept
 * @property {string} after the last entry when it was begun, by which the server tells the same round from the next
 * @property {Fields} answers
 * @property {number} touchedAt
 * @property {import("./counter.js").Cursor} [cursor]
 * @property {string} [replaces] the waiting round that it corrects
 * @property {string} [dealer] who dealt that round
 * @property {boolean} [bidOwed] whether its bid has yet to reach the server
 */

const STRAY_TAP = 60_000;

/** @param {Fields} fields */
export const bidIn = (fields) => fields.filter(([name]) => name === "declarer" || name === "bid");

/**
 * @param {Fields} one
 * @param {Fields} other
 */
export function alike(one, other) {
  const gist = (/** @type {Fields} */ fields) => String(fields.filter(([, value]) => value));
  return gist(one) === gist(other);
}

export class Draft {
  /**
   * @param {string} game
   * @param {string} figures the name of the form's figures
   */
  constructor(game, figures) {
    this.key = `draft:${game}`;
    this.figures = figures;
    /** @type {Kept | null} None while the form holds only what every phone knows. */
    this.kept = recall(this.key);
  }

  /** @param {Omit<Kept, "touchedAt"> | null} kept */
  set(kept) {
    this.kept = kept && { touchedAt: Date.now(), ...kept };
    keep(this.key, this.kept);
  }

  /** @param {Partial<Kept>} changes */
  amend(changes) {
    if (this.kept) this.set({ ...this.kept, ...changes });
  }

  get hasFigures() {
    return Boolean(this.kept?.answers.some(([name, value]) => name === this.figures && value));
  }

  /**
   * Someone has changed the form.
   * @param {Fields} answers
   * @param {{after: string, hand: Fields}} table
   */
  entered(answers, { after, hand }) {
    const { kept } = this;
    const bidOwed = kept?.bidOwed || !alike(bidIn(answers), bidIn(kept?.answers ?? hand));
    this.set(alike(answers, hand) ? null : { after, ...kept, answers, bidOwed });
    this.amend({ touchedAt: Date.now() });
  }

  /**
   * Whether another phone has moved the game on since this round was begun.
   * @param {string} after
   */
  isOvertaken(after) {
    return Boolean(this.kept && !this.kept.replaces && this.kept.after !== after);
  }

  /**
   * The game has changed elsewhere. Figures that have been entered are never touched, nor is their bid.
   * @param {{after: string, hand: Fields}} table
   * @param {Fields} oldHand
   */
  follow({ after, hand }, oldHand) {
    const { kept } = this;
    if (!kept || this.hasFigures) return;
    if (kept.after !== after) {
      if (Date.now() - kept.touchedAt > STRAY_TAP) this.set(null);
    } else if (alike(kept.answers, hand)) {
      this.set(null);
    } else if (alike(bidIn(kept.answers), oldHand)) {
      const own = bidIn(kept.answers);
      this.amend({ answers: [...hand, ...kept.answers.filter((field) => !own.includes(field))] });
    }
  }
}
