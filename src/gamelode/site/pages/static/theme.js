// What the visitor has chosen. This runs before the first paint, so that a dark page never flashes white.
"use strict";

/** Recall a choice, after storing it if one is given. A browser may refuse to keep any. */
function preference(name, value) {
  try {
    if (value) localStorage.setItem(`gamelode ${name}`, value);
    return localStorage.getItem(`gamelode ${name}`);
  } catch {
    return value;
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = preference("theme", dark ? "light" : "dark");
}

document.documentElement.dataset.theme = preference("theme") ?? "";
