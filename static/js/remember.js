/** What is typed into a form is there again after Back or a reload, but not on a new visit. */
import { keepInTab, recallInTab } from "./device.js";
import { all, named, readAnswers, writeAnswers } from "./dom.js";

/** @typedef {import("./dom.js").Fields} Fields */

/**
 * @param {HTMLFormElement} form
 * @returns {Fields | undefined} what was typed into it before
 */
export function remember(form) {
  // It belongs to the version of the game that the page showed.
  const version = [...named(form, "seen"), ...named(form, "after")][0]?.value ?? "";
  const key = `form:${location.pathname}${location.search}`;
  const note = () => keepInTab(key, { version, answers: readAnswers(form) });
  for (const event of ["input", "click"]) form.addEventListener(event, () => setTimeout(note));
  form.addEventListener("submit", note);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "navigate") keepInTab(key, null);
  const kept = recallInTab(key);
  return kept?.version === version ? kept.answers : undefined;
}

for (const form of /** @type {HTMLFormElement[]} */ (all(document, "[data-remember]"))) {
  const typed = remember(form);
  if (typed) writeAnswers(form, typed);
}
