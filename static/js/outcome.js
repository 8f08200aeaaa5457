/** Says what a complete round does, before it is saved. The server works it out; nothing waits for that. */
import { all, packed, say } from "./dom.js";

const SLOW = 400;

/**
 * @param {HTMLFormElement} form
 * @param {(fields: import("./dom.js").Fields) => Promise<import("./live.js").Answer>} ask
 * @returns {(round?: {fields: import("./dom.js").Fields, summary: string, revision?: number}) => void}
 *   takes the round, if it is complete, with the revision that the server can score it against, if any
 */
export function outcomeLine(form, ask) {
  let asked = "";
  let timer = 0;

  /**
   * @param {string} text
   * @param {boolean} [doubt]
   */
  function show(text, doubt = false) {
    clearTimeout(timer);
    for (const line of all(form, "[data-outcome]")) {
      say(line, text);
      line.classList.toggle("doubt", doubt);
    }
  }

  return async (round) => {
    const question = round ? `${round.revision} ${packed(round.fields)}` : "";
    if (question === asked && round) return;
    asked = question;
    if (round?.revision === undefined) return show(round?.summary ?? "");
    show("");
    timer = setTimeout(() => show(round.summary), SLOW);
    const { outcome, doubt } = await ask(round.fields);
    if (question === asked) show(outcome ?? round.summary, doubt);
  };
}
