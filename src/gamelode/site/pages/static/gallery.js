// A collection as a grid of cards, which grows as it is scrolled.
"use strict";

const LAYOUTS = {
  textures: "tiles.checked",
  sprites: "tiles.pixels",
  monsters: "tiles.pixels",
  maps: "tiles.large",
};

async function galleryPage({ name, query }) {
  const index = await load(`lists/${name}/index`);
  const tags = distinct(index.pages.flatMap((page) => page.tags))
    .filter(Boolean)
    .sort();
  const filter = { q: query.get("q") ?? "", tag: query.get("tag") ?? "" };
  const grid = h(`div.${LAYOUTS[name] ?? "rows"}`);
  const status = h("p.muted", { role: "status" });
  const more = h("button.more", { type: "button", hidden: true, onclick: extend }, "Show more");
  let found;

  async function extend({ afresh }) {
    if (afresh) found = find(name, filter.q, filter.tag);
    const asked = found;
    const batch = await take(asked, filter.q, 100);
    if (asked !== found) return;
    if (afresh) fill(grid);
    grid.append(...batch.cards.map(cardLink));
    more.hidden = !batch.more;
    const shown = grid.childElementCount;
    const matches = `${batch.more ? "At least " : ""}${counted(shown, "match", "matches")}`;
    fill(status, filter.q || filter.tag ? matches : `${index.count.toLocaleString("en")} in all`);
  }

  const narrow = (field) => (value) => {
    filter[field] = value;
    setQuery(field, value);
    extend({ afresh: true });
  };
  const options = [["", "All"], ...tags.map((tag) => [tag, tag])];
  const tools = h(
    "div.tools",
    filterBox(filter.q, narrow("q")),
    tags.length > 1 && dropdown("Group", options, filter.tag, narrow("tag")),
    status,
  );

  await extend({ afresh: true });
  new IntersectionObserver(([seen]) => seen.isIntersecting && extend({}), { rootMargin: "600px" }).observe(
    more,
  );
  return h("div.gallery", heading({ title: labels.get(name) }), tools, grid, more);
}

/** A page for each thing of a collection, with the gallery above them. */
const withGallery = (page) => (route) => (route.key ? page(route) : galleryPage(route));
