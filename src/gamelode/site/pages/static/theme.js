// What the visitor has chosen. This runs before the first paint, so that a dark page never flashes white.
"use strict";

/** Recall a value, after storing it if one is given. A browser may refuse to keep any. */
function stored(storage, name, value) {
  try {
    if (value) window[storage].setItem(`gamelode ${name}`, value);
    return window[storage].getItem(`gamelode ${name}`);
  } catch {
    return value;
  }
}

const preference = (name, value) => stored("localStorage", name, value);

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = preference("theme", dark ? "light" : "dark");
}

document.documentElement.dataset.theme = preference("theme") ?? "";
