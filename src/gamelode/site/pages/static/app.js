// From the address, #/<section>/<key>?<query>, to a page.
"use strict";

const main = document.querySelector("main");
const front = document.getElementById("front");
const searchBox = document.getElementById("search");
let leaving = new AbortController();
/** The last gallery seen, so that going back finds it as it was left. */
let kept = {};

async function pageAt(address, signal) {
  const [path, rest] = address.split("?");
  const [name, ...parts] = path.split("/").slice(1);
  if (!name) return front;
  if (address === kept.address && history.state === "gallery") return kept.page;
  const exists = labels.has(name) || name === "search" || name === "all";
  const route = { name, key: decodeURIComponent(parts.join("/")), query: new URLSearchParams(rest), signal };
  const page = exists && (await (pages.get(name) ?? withGallery(recordPage))(route));
  return page || notice("Not found", "This build has no such page. A patch may have removed it.");
}

const notice = (title, text) => h("div", heading({ title }), h("p.empty", text));

/** `inPlace` keeps the scroll position and the focus, as when only the language has changed. */
async function draw({ inPlace } = {}) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const address = location.hash;
  const page = await pageAt(address, signal).catch((error) =>
    notice("This page could not be shown", error.message),
  );
  if (signal.aborted) return;

  const focused = document.activeElement;
  fill(main, page);
  document.title = page === front ? "gamelode" : `${page.querySelector("h1").textContent} · gamelode`;
  markMenu(address);
  if (inPlace) return document.getElementById(focused.id)?.focus({ preventScroll: true });
  if (focused !== searchBox) {
    searchBox.value = address.startsWith("#/search?")
      ? new URLSearchParams(address.split("?")[1]).get("q")
      : "";
    main.focus({ preventScroll: true });
  }
  scrollTo(0, page === kept.page ? kept.scroll : 0);
  page.querySelector(".target")?.scrollIntoView();
}

function markMenu(address) {
  const section = `#/${address.split(/[/?]/)[1] ?? ""}`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === section ? "page" : null;
    if (link.ariaCurrent) link.parentElement.scrollLeft = link.offsetLeft - 60;
  }
}

main.addEventListener("click", ({ target }) => {
  const page = target.closest(".gallery");
  if (!page || !target.closest(".card")) return;
  kept = { address: location.hash, page, scroll: scrollY };
  history.replaceState("gallery", "");
});
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", () => draw());
watchSearchBox(searchBox, draw);
draw();
