// From the address to a page.
"use strict";

const main = document.querySelector("main");
const searchBox = document.getElementById("search");
const loading = document.body.appendChild(h("div.loading"));
let leaving = new AbortController();
/** The route that is shown, or on its way. */
let here;
/** The route whose page is on the screen. */
let onScreen;
/** Notes how far the page that is shown has been scrolled. */
let keepScroll;

async function pageAt(route) {
  const { name } = route;
  if (!name) return frontPage(route);
  const exists = sections.has(name) || name === "search" || name === "all";
  try {
    return (
      (exists && (await (pages.get(name) ?? withGallery(recordPage))(route))) || (await notFoundPage(route))
    );
  } catch (error) {
    return h("div", heading({ title: "This page could not be shown" }), failure(error.message, redraw));
  }
}

/** `inPlace` keeps the focus, as when only the language has changed. */
async function draw({ inPlace } = {}) {
  leaving.abort();
  leaving = new AbortController();
  const route = (here = new Route(location.hash, leaving.signal));
  chooseLanguage(route);
  fill(loading, waiting(redraw));
  main.ariaBusy = true;
  const page = await pageAt(route);
  if (route.signal.aborted) return;

  onScreen = route;
  const focused = document.activeElement;
  fill(main, page);
  fill(loading);
  main.ariaBusy = null;
  hintAtEncoding(page, route);
  document.title = page === front ? "gamelode" : `${page.querySelector("h1").textContent} · gamelode`;
  markMenu(route);
  const typed = (route.name === "search" && route.query.get("q")) || "";
  if (searchBox.value !== typed) searchBox.value = typed;
  if (focused !== searchBox) {
    const same = inPlace ? document.getElementById(focused.id) : null;
    (same ?? main).focus({ preventScroll: true });
    same?.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
  }
  restoreScroll(route, page.querySelector(".target"));
  route.remember({});
}

function redraw() {
  here.remember({});
  return draw({ inPlace: true });
}

/** A page stays in use while it is being drawn again. What is chosen on it meanwhile goes to the new one. */
function handOn(route, state) {
  if (route !== onScreen || route.name !== here.name || route.key !== here.key) return;
  const before = here.address;
  here.remember(state);
  if (here.address !== before) redraw();
}

function restoreScroll(route, target) {
  const [at] = route.numbers("at", 1) ?? [];
  if (at == null && target) target.scrollIntoView();
  else scrollTo(0, at ?? 0);
  keepScroll = () => route.remember({ at: Math.round(scrollY) || (target ? 0 : null) }, { soon: true });
  addEventListener("scroll", keepScroll, { signal: route.signal });
}

function markMenu({ name }) {
  for (const link of document.querySelectorAll("nav a")) {
    link.hash = inLanguage(link.hash);
    link.ariaCurrent = new Route(link.hash).name === name ? "page" : null;
    if (link.ariaCurrent) link.parentElement.scrollLeft = link.offsetLeft - 60;
  }
}

/** Just before anything that may leave the page. A scroll is told a frame late, which may be after this. */
function settleAddress() {
  keepScroll?.();
  here.remember({});
  if (!here.key && sections.has(here.name)) lastList(here.name, here.address);
}

history.scrollRestoration = "manual";
for (const type of ["click", "input"]) addEventListener(type, settleAddress, { capture: true });
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", () => draw());
watchSearchBox(searchBox);
draw();
