/** The round being entered: it outlives a reload, and follows the game as far as that cannot mislead. */
import { keep, ownWrites, recall } from "./device.js";

/**
 * @typedef {import("./dom.js").Fields} Fields
 *
 * @typedef {object} Now Where the game stands once the waiting rounds are counted in.
 * @property {number} ahead how many of them there are
 * @property {string} after the last entry
 * @property {string} lastRound
 * @property {string[]} moves
 * @property {number} round
 * @property {number} dealer
 * @property {boolean} chosen
 * @property {Fields} hand
 *
 * @typedef {object} Kept
 * @property {Fields} answers
 * @property {number} touchedAt
 * @property {string} after the entry that it follows, by which the server tells the same round from the next
 * @property {string} [lastRound] these four are as the game stood then
 * @property {string} [move]
 * @property {number} [round]
 * @property {Fields} [hand]
 * @property {string} [way] in which it is entered
 * @property {string} [seated] whose its figures are
 * @property {import("./counter.js").Cursor} [cursor]
 * @property {string} [replaces] the waiting round that it corrects
 * @property {string} [dealer] who dealt that round
 * @property {boolean} [owed] whether what it declares has yet to reach the server
 * @property {boolean} [followed] whether another phone has changed that under its figures
 */

const STRAY_TAP = 60_000;

/**
 * @param {Fields} one
 * @param {Fields} other
 */
function alike(one, other) {
  const gist = (/** @type {Fields} */ fields) => String(fields.filter(([, value]) => value).sort());
  return gist(one) === gist(other);
}

/** @param {Now} now */
const placeAt = ({ after, lastRound, moves, round }) => ({
  after,
  lastRound,
  round,
  move: moves.at(-1) ?? "",
});

export class Draft {
  /**
   * @param {string} game
   * @param {string[]} declares the fields that the table settles before the play, and shares
   * @param {(answers: Fields) => boolean} hasFigures
   */
  constructor(game, declares, hasFigures) {
    this.key = `draft:${game}`;
    this.declares = declares;
    this.hasFigures = () => hasFigures(this.kept?.answers ?? []);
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

  /** @param {Fields} fields */
  declaredIn(fields) {
    return fields.filter(([name]) => this.declares.includes(name));
  }

  /**
   * Someone has changed the form.
   * @param {Fields} answers
   * @param {Now} now
   */
  entered(answers, now) {
    const { kept } = this;
    const declaring = !alike(this.declaredIn(answers), this.declaredIn(kept?.answers ?? now.hand));
    const draft = { ...(kept ?? { ...placeAt(now), hand: now.hand }), answers, touchedAt: Date.now() };
    this.set(
      alike(answers, now.hand) ? null : { ...draft, ...(declaring && { owed: true, followed: false }) },
    );
  }

  /**
   * Whether another phone has added a round since this one was begun.
   * @param {Now} now
   */
  isOvertaken({ after, round }) {
    const { kept } = this;
    return Boolean(kept && !kept.replaces && kept.after !== after && round > (kept.round ?? 0));
  }

  /**
   * Move on with the game, unless another phone has added or removed the round before this one.
   * @param {Now} now
   * @param {Map<string, string>} successors what stands for the rounds that waited on this phone
   */
  follow(now, successors) {
    const { kept } = this;
    if (!kept || kept.replaces) return;
    const [after, lastRound] = [kept.after, kept.lastRound ?? "?"].map((id) => successors.get(id) ?? id);
    const since = now.moves.slice(now.moves.indexOf(kept.move ?? "?") + 1);
    const ownDoing = since.length > 0 && since.every((id) => ownWrites().includes(id));
    if (after === now.after || lastRound === now.lastRound || (ownDoing && !now.ahead)) {
      this.amend(placeAt(now));
      this.followHand(now.hand);
    } else if (!this.hasFigures() && Date.now() - kept.touchedAt > STRAY_TAP) {
      this.set(null);
    } else {
      this.amend({ after, lastRound });
    }
  }

  /** @param {Fields} hand */
  followHand(hand) {
    const { kept } = this;
    if (!kept) return;
    const own = this.declaredIn(kept.answers);
    const isNews = !alike(hand, kept.hand ?? own) && !alike(hand, own);
    // Figures are never left without what they were entered for.
    const follows = isNews && !kept.owed && (hand.length > 0 || !this.hasFigures());
    const answers = follows
      ? [...hand, ...kept.answers.filter((field) => !own.includes(field))]
      : kept.answers;
    this.amend({ hand, answers, ...(follows && { followed: this.hasFigures() }) });
    if (alike(answers, hand)) this.set(null);
  }
}
