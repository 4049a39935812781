/** @file Runs before the page is drawn, in any browser however old: sets the theme, or warns. */

// biome-ignore-all lint: a browser too old for the site must still be able to parse this file
(function () {
  var root = document.documentElement;
  var dark = window.matchMedia("(prefers-color-scheme: dark)");

  /** @param {string} name */
  function cookie(name) {
    var found =
      document.cookie.match("(?:^|; )cardsite_" + name + "=(\\w*)") ||
      document.cookie.match("(?:^|; )" + name + "=(\\w*)");
    return found ? found[1] : "";
  }

  function apply() {
    root.setAttribute("data-theme", cookie("theme") || (dark.matches ? "dark" : "light"));
    root.setAttribute("data-print", cookie("print"));
  }

  apply();
  dark.addListener(apply);
  document.addEventListener("preferences", apply);

  // The newest features that the site uses: Chrome 98, Safari 15.4, Firefox 98.
  if (!("HTMLDialogElement" in window && "structuredClone" in window)) {
    document.addEventListener("DOMContentLoaded", function () {
      var warning = document.getElementById("old-browser");
      if (warning) warning.removeAttribute("hidden");
    });
  }
})();
