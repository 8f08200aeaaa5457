/** What is typed into a form stays with its place in the browser's history: Back finds it, a new visit does not. */
import { all, named, readAnswers, writeAnswers } from "./dom.js";

/** @typedef {import("./dom.js").Fields} Fields */

/**
 * @param {HTMLFormElement} form
 * @returns {Fields | undefined} what was typed into it before
 */
export function remember(form) {
  // It belongs to the version of the game that the page showed.
  const version = [...named(form, "seen"), ...named(form, "after")][0]?.value ?? "";
  const note = () => history.replaceState({ version, answers: readAnswers(form) }, "");
  for (const event of ["input", "click"]) form.addEventListener(event, () => setTimeout(note));
  form.addEventListener("submit", note);
  return history.state?.version === version ? history.state.answers : undefined;
}

for (const form of /** @type {HTMLFormElement[]} */ (all(document, "[data-remember]"))) {
  const typed = remember(form);
  if (typed) writeAnswers(form, typed);
}
