/** An entry form on a page of its own: a correction, a fine, or a round of bare points. */
import { keep } from "./device.js";
import { named, one, readAnswers } from "./dom.js";
import "./every-page.js";
import { EntryForm } from "./entry.js";
import { remember } from "./remember.js";

/** @type {HTMLFormElement} */
const form = one(document, "#entry");
const entry = await EntryForm.from(form);
entry.write(remember(form) ?? readAnswers(form));

form.addEventListener("submit", (event) => {
  const missing = entry.missing();
  entry.complain(missing);
  if (missing) event.preventDefault();
  // A round that is entered here takes the place of one that was begun on the table screen.
  else if (form.dataset.game && named(form, "type")[0].value === "written")
    keep(`draft:${form.dataset.game}`, null);
});
