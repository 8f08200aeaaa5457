/** Turns the server's SVG of the result into a PNG, which is what chat apps take. The phone has the fonts. */
import { one } from "./dom.js";
import "./every-page.js";

const picture = document.querySelector("#picture");
if (picture instanceof HTMLImageElement) {
  await picture.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 1080, height: 1080 });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && offer(picture, png));
}

/**
 * @param {HTMLImageElement} image
 * @param {Blob} png
 */
function offer(image, png) {
  /** @type {HTMLAnchorElement} */
  const save = one(document, "#save-picture");
  save.download = save.dataset.name ?? "";
  image.src = save.href = URL.createObjectURL(png);

  const shared = { files: [new File([png], save.download, { type: png.type })] };
  const send = one(document, "#send-picture");
  send.hidden = !navigator.canShare?.(shared);
  // Closing the share sheet rejects, and is no fault.
  send.addEventListener("click", () => navigator.share(shared).catch(() => {}));
}
