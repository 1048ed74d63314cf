// One search across every collection.
"use strict";

const MOST_RESULTS = 12;

pages.set("search", async ({ query }) => {
  const text = query.get("q") ?? "";
  const groups = await Promise.all(
    [...labels.keys()].map(async (name) => ({
      name,
      ...(await take(find(name, text), text, MOST_RESULTS + 1)),
    })),
  );
  const hits = groups.filter(({ cards }) => cards.length);
  hits.sort((a, b) => distance(a.cards[0], text) - distance(b.cards[0], text));
  const none =
    !hits.length &&
    h("p.empty", "Nothing holds all of those words. Try fewer, or part of a name, an id or a file name.");
  return h(
    "div.results",
    heading({ title: `Results for “${text.trim()}”` }),
    none,
    hits.map((group) => resultGroup(group, text)),
  );
});

// `#/all/<collection>` lists any collection as plain cards, even one whose own page is something else.
pages.set("all", ({ key, query }) => labels.has(key) && galleryPage({ name: key, query }));

function resultGroup({ name, cards }, text) {
  const all =
    cards.length > MOST_RESULTS &&
    h("a", { href: `#/all/${name}?${new URLSearchParams({ q: text })}` }, "See all");
  const shown = cards.slice(0, MOST_RESULTS).map((card) => cardLink({ ...card, note: reason(card, text) }));
  return h("section", h("h2", labels.get(name), all), h("div.rows", shown));
}

/** The card's note, or the alias that matched if the match could not be seen otherwise. */
function reason({ title, note, aliases }, text) {
  const words = wordsOf(text);
  const alias = !holds([title, note], words) && aliases.find((each) => holds([each], words));
  if (!alias) return note;
  const start = Math.max(fold(alias).indexOf(words[0]) - 8, 0);
  return [note, start ? `…${alias.slice(start)}` : alias].filter(Boolean).join(" · ");
}

function watchSearchBox(box, draw) {
  let drawn;
  const searching = () => location.hash.startsWith("#/search?");
  const firstResult = async () => {
    await drawn;
    return searching() ? document.querySelector("main .card") : null;
  };
  box.addEventListener("input", () => {
    const address = `#/search?${new URLSearchParams({ q: box.value })}`;
    if (box.value.trim()) {
      if (searching()) history.replaceState(history.state, "", address);
      else history.pushState("typed", "", address);
      drawn = draw();
    } else if (searching()) {
      if (history.state === "typed") history.back();
      else location.hash = "#/";
    }
  });
  box.addEventListener("keydown", async ({ key }) => key === "ArrowDown" && (await firstResult())?.focus());
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const first = await firstResult();
    first?.focus();
    first?.click();
  });

  const step = (by) => () => {
    const stops = [box, ...document.querySelectorAll("main .card")];
    stops[stops.indexOf(document.activeElement) + by]?.focus();
  };
  const walk = shortcuts({ ArrowDown: step(1), ArrowUp: step(-1) });
  document.addEventListener("keydown", (event) => event.target.matches(".results .card") && walk(event));
  document.addEventListener("keydown", shortcuts({ "/": () => (box.focus(), box.select()) }));
}
