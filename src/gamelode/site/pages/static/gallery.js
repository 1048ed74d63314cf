// A collection as a grid of cards, which grows as it is scrolled.
"use strict";

const CARDS_AT_ONCE = 100;
const LAYOUTS = {
  findings: "rows.sentences",
  textures: "tiles.checked",
  sprites: "tiles.pixels",
  monsters: "tiles.pixels",
  maps: "tiles.large",
};

async function galleryPage(route, name = route.name) {
  const { query } = route;
  const index = await load(`lists/${name}/index`);
  const tags = distinct(index.pages.flatMap((page) => page.tags))
    .filter(Boolean)
    .sort();
  const grid = h(`div.${own(LAYOUTS, name) ?? "rows"}`);
  const status = h("p.muted", { role: "status" });
  const progress = h("div.progress");
  const more = h(
    "button.more",
    { type: "button", hidden: true, onclick: () => extend(CARDS_AT_ONCE) },
    "Show more",
  );
  const empty = h("div");
  let matches;

  function extend(count) {
    const asked = matches;
    more.hidden = true;
    return attempt(progress, async () => {
      const first = asked.read === 0;
      const cards = await asked.take(count);
      if (asked !== matches) return;
      if (first) fill(grid);
      for (const card of cards) grid.append(cardLink(card));
      more.hidden = !asked.more;
      const shown = grid.childElementCount;
      const found = `${asked.more ? "At least " : ""}${counted(shown, "match", "matches")}`;
      fill(status, asked.query.blank && !asked.tag ? `${index.count.toLocaleString("en")} in all` : found);
      fill(empty, shown === 0 && nothingMatches(route));
      if (!first) route.remember({ cards: shown });
      hintAtEncoding(page, route);
    });
  }

  function start() {
    matches = new Matches(name, new Query(query.get("q") ?? ""), query.get("tag"));
    return extend(CARDS_AT_ONCE);
  }

  const narrow = (field) => (value) => {
    route.remember({ [field]: value, cards: null });
    start();
  };
  const options = [["", "All"], ...tags.map((tag) => [tag, tag])];
  const tag = route.option("tag", tags) ?? "";
  const group = tags.length > 1 && dropdown("Group", options, tag, narrow("tag"));
  const { label, translated } = sections.get(name);
  const page = h(
    "div.gallery",
    heading({ title: label }, translated && languageSwitch()),
    h("div.tools", filterBox(query.get("q"), narrow("q")), group, status),
    unpicturedNotice(index),
    grid,
    empty,
    progress,
    more,
  );

  // The same batches as before, so that the cards come in the same order.
  const [wanted] = route.numbers("cards", 1) ?? [0];
  await start();
  while (grid.childElementCount < wanted && !more.hidden) await extend(CARDS_AT_ONCE);

  const nearEnd = ([seen]) => seen.isIntersecting && !more.hidden && extend(CARDS_AT_ONCE);
  new IntersectionObserver(nearEnd, { rootMargin: "600px" }).observe(more);
  return page;
}

/** A page for each thing of a collection, with the gallery above them. `page` is given the thing's details. */
const withGallery = (page) => async (route) => {
  if (!route.key) return galleryPage(route);
  const node = await detail(route);
  return node && page(node, route);
};

// `#/all/<collection>` lists any collection as plain cards, even one whose own page is something else.
pages.set("all", (route) => route.keyIn(Object.fromEntries(sections)) && galleryPage(route, route.key));
pages.set("hero-skills", (route) => !route.key && galleryPage(route));
