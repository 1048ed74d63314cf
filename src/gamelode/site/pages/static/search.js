// One search across every collection.
"use strict";

const MOST_RESULTS = 12;
/** After this the results show, and a list that is slower joins them when it comes. */
const PATIENCE_MS = 1500;

pages.set("search", async (route) => {
  const text = route.query.get("q") ?? "";
  const title = heading({ title: `Results for “${text.trim()}”` });
  return h("div.results", title, await results(text, route));
});

/** Each list answers or fails by itself. */
async function results(text, route) {
  const query = new Query(text);
  const [groups, slots] = [h("div"), h("div.slots")];
  const searches = site.sections
    .filter(({ holds }) => holds !== "a page")
    .map((section, order) => {
      const slot = h("div.progress", { "data-list": section.label });
      slots.append(slot);
      return attempt(slot, async () => {
        const cards = await new Matches(section.name, query).take(MOST_RESULTS + 1);
        if (!cards.length) return;
        const group = resultGroup(section, cards, query, text);
        group.rank = groupRank(section, query.distance(cards[0])) + order / 1e6;
        groups.insertBefore(group, [...groups.children].find(({ rank }) => rank > group.rank) ?? null);
      });
    });
  route.settled = Promise.all(searches).then(() => {
    if (!groups.childElementCount && !slots.querySelector(".failure")) slots.append(nothingFound(text));
  });
  await Promise.race([route.settled, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return [groups, slots];
}

/** Offers each of the words alone, or the first half of a lone one. */
function nothingFound(text) {
  const words = distinct(wordsOf(text));
  const shorter = words.length > 1 ? words : words.map((word) => word.slice(0, word.length / 2));
  const ways = shorter.filter(Boolean).map((word) => searchLink(word, `Try “${word}”`));
  return h(
    "div.empty",
    h("p", "Nothing holds all of those words. Try fewer, or part of a name, an id or a file name."),
    h("div.tools", ways, h("a.button", { href: "#/" }, "Overview")),
  );
}

/** A file of just that name comes after any record that goes by it. */
function groupRank({ holds }, distance) {
  return holds === "files" ? distance + (distance < CLOSE.path ? CLOSE.alias + 0.5 : 0.001) : distance;
}

function resultGroup({ name, label, game }, cards, query, text) {
  const shared = site.sections.some((other) => other.label === label && other.game !== game);
  const href = inLanguage(`#/${own(OWN_LISTS, name) ?? name}?${new URLSearchParams({ q: text })}`);
  const all = cards.length > MOST_RESULTS && h("a", { href }, "See all");
  const shown = cards.slice(0, MOST_RESULTS).map((card) => cardLink({ ...card, note: reason(card, query) }));
  return h("section", h("h2", label, shared && h("small", game), all), h("div.rows", shown));
}

/** These sections show everything on one page, which takes no filter. */
const OWN_LISTS = { artifacts: "all/artifacts", phantimals: "all/phantimals", charms: "all/charms" };

/** The card's note, and the name or text that matched if the match could not be seen otherwise. */
function reason(card, { readings }) {
  const reading = readings.findLast((each) => readingDistance(each, card) < Infinity);
  const words = wordsOf(reading?.stem ?? "");
  const holds = (text) => words.every((word) => fold(text).includes(word));
  const others = [card.title, ...Object.values(card.titles), ...card.aliases];
  const other = !holds(`${titleOf(card)} ${card.note}`) && others.find(holds);
  if (!other) return card.note;
  const start = Math.max(fold(other).indexOf(words[0]) - 8, 0);
  return [card.note, start ? `…${other.slice(start)}` : other].filter(Boolean).join(" · ");
}

/** With what the address may have meant: its key as a search, cut short until something is found. */
async function notFoundPage(route) {
  const section = sections.get(route.name);
  const asked = (route.key || route.name).split("/").pop();
  let found = [];
  for (
    let start = asked;
    section && !found.length && start;
    start = start.length > 3 && start.slice(0, start.length * 0.8)
  )
    found = await new Matches(section.name, new Query(start)).take(MOST_RESULTS).catch(() => []);
  const ways = [
    section && h("a.button", { href: inLanguage(`#/${section.name}`) }, `All of ${section.label}`),
    searchLink(asked, "Search everything for it"),
    h("a.button", { href: "#/" }, "Overview"),
  ];
  const note = section
    ? `${section.label} has nothing under “${route.key}”.`
    : `This site has no section “${route.name}”.`;
  const near =
    found.length > 0 &&
    h("section", h("h2", "Perhaps"), h("div.rows", found.slice(0, MOST_RESULTS).map(cardLink)));
  return h("div", heading({ title: "Not found", note }), h("div.tools", ways), near);
}

function watchSearchBox(box) {
  let drawn;
  const searching = () => location.hash.startsWith("#/search?");
  const firstResult = async () => {
    await drawn;
    await here.settled;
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
