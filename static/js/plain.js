/**
 * Runs first on every page, and is built for any browser. One that lacks what our scripts and styles need,
 * or cannot read the scripts at all, gets the plain forms that a browser without JavaScript gets.
 */
(function () {
  var root = document.documentElement;
  var styles = document.currentScript && document.currentScript.getAttribute("data-plain");

  function fallBack() {
    if (root.className) return;
    root.className = "plain";
    var link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = styles || "";
    document.head.appendChild(link);
  }

  if (!(window.CSS && CSS.supports("selector(:has(a)) and (container-type: size)"))) fallBack();
  addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError) fallBack();
  });
})();
