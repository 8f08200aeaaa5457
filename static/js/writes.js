/** For every page with forms that change a game: the table screen must know this phone's changes as its own. */
import { noteOwnWrite } from "./device.js";
import { named } from "./dom.js";

addEventListener("submit", ({ target, defaultPrevented }) => {
  const [id] = named(/** @type {HTMLFormElement} */ (target), "id");
  if (id && !defaultPrevented) noteOwnWrite(id.value);
});
