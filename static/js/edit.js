/** An entry form on a page of its own: a correction, a fine, or a round of bare points. */
import { keep, recall } from "./device.js";
import { named, one, readAnswers } from "./dom.js";
import { EntryForm } from "./entry.js";
import "./writes.js";

/** @type {HTMLFormElement} */
const form = one(document, "#entry");
const entry = await EntryForm.from(form);

// A draft belongs to this page and to the version of the game that it showed.
const page = location.href + [...named(form, "seen"), ...named(form, "after")][0].value;
const draft = recall("edit");
entry.write(draft?.page === page && !("sent" in form.dataset) ? draft.answers : readAnswers(form));
entry.onChange = () => keep("edit", { page, answers: readAnswers(form) });
form.addEventListener("input", entry.onChange);

form.addEventListener("submit", (event) => {
  const missing = entry.missing();
  entry.complain(missing);
  if (missing) event.preventDefault();
  // A correction goes on to its preview. New points stay here until the game has moved on.
  else if (named(form, "seen").length) keep("edit", null);
});
