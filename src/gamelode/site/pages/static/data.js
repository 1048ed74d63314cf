// Loading data, and showing that a load is slow or has failed.
"use strict";

const loads = new Map();
const unfinished = new Set();
let retries = 0;

/** Run a script. A page opened from disk may not fetch, so all data comes this way. */
function run(path) {
  // A browser would join a second request for the same address to the one that hangs.
  const script = h("script", { src: encodePath(path) + (retries ? `?retry=${retries}` : "") });
  unfinished.add(script);
  document.head.append(script);
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.value);
    script.onerror = () => reject(new Error(`${path} could not be loaded.`));
  }).finally(() => {
    unfinished.delete(script);
    script.remove();
  });
}

/** What each data script calls. */
function provide(json) {
  document.currentScript.value = JSON.parse(json);
}

/** The value of data/<name>.js. */
async function loadOnce(name) {
  const value = await run(`data/${name}.js`);
  if (value === undefined) throw new Error(`data/${name}.js is damaged.`);
  return value;
}

/** The same, kept for the next page that wants it. */
function load(name) {
  if (!loads.has(name)) {
    loads.set(name, loadOnce(name));
    loads.get(name).catch(() => loads.delete(name));
  }
  return loads.get(name);
}

/** Give up the loads that hang, then act. */
function retryButton(again) {
  return button("Try again", () => {
    retries += 1;
    for (const script of unfinished) script.onerror();
    setTimeout(again);
  });
}

/** The styles reveal the words after a moment, and the button after some seconds. */
const waiting = (again) => h("p.waiting", { role: "status" }, "Loading…", retryButton(again));
const failure = (message, again) => h("p.failure", { role: "alert" }, h("span", message), retryButton(again));

/** Do the work. Meanwhile `slot` shows that it is under way, and afterwards why it failed, if it did. */
async function attempt(slot, work) {
  const again = () => attempt(slot, work);
  const mine = waiting(again);
  fill(slot, mine);
  try {
    await work();
    mine.remove();
  } catch (error) {
    mine.replaceWith(failure(error.message, again));
  }
}

/** For a part that a page can do without: its value, or else null and a line in `failures`. */
function optional(loading, failures, what) {
  return loading.catch((error) => {
    failures.push(failure(`${what}: ${error.message}`, redraw));
    return null;
  });
}
