// Run in the site's page: draws every page, without laying it out, and tells what is wrong with any.

/** [section, card, page] for each thing of those sections. A section that is one page is drawn once. */
async function* everyPage(names) {
  for (const name of names) {
    const whole = name in OWN_LISTS;
    for (const card of (await new Matches(name, new Query("")).take(Infinity)).slice(
      0,
      whole ? 1 : Infinity,
    )) {
      const left = new AbortController();
      yield [name, card, await pageAt(new Route(card.href, left.signal))];
      left.abort();
    }
  }
}

const listed = (wanted = () => true) =>
  site.sections
    .filter((each) => each.holds !== "a page" && each.name !== "hero-skills" && wanted(each))
    .map(({ name }) => name);

const LEFTOVER =
  /<\/?(?:[A-Z]+|color|style|sprite)\b[^>]*>|\[\[|\]\]|\[\/\]|\$?\{\w+%?\}|\^[\da-fA-F]{6}|(?<!\d)%\s?[\d.]+%|\d%\s?%(?!\d)|\bundefined\b|\bNaN\b|\[object |Tiles: (?:1[5-9]|[2-9]\d)/;

window.leftovers = async (code, skipped) => {
  language = code;
  const found = [];
  let pages = 0;
  for await (const [, card, page] of everyPage(
    listed(({ name, translated }) => translated === Boolean(code) && name !== skipped),
  )) {
    const text =
      page.querySelector("h1").textContent === "Not found"
        ? "Not found"
        : page.querySelector(".failure")?.textContent;
    const fault = text ?? page.textContent.match(LEFTOVER)?.[0];
    if (fault) found.push(`${code} ${card.href}: ${fault}`);
    pages += 1;
  }
  return { pages, found };
};

/** A page's title, and each fact that is an id, a name or a path. */
function printed(page) {
  const labelled = [...page.querySelectorAll(".record dt")].filter(({ textContent }) =>
    /^(id|constant|files|path|portrait|icon|art|music)$|name$/i.test(textContent),
  );
  const paths = page.querySelector(".heading p")?.textContent.match(/\bdata\/.*?\.(spr|act)\b/gi) ?? [];
  const texts = labelled.flatMap((dt) =>
    dt.textContent === "Files" ? dt.nextSibling.textContent.split(", ") : dt.nextSibling.textContent,
  );
  return [page.querySelector("h1").textContent, ...texts, ...paths];
}

window.unfound = async (code) => {
  language = code;
  const found = [];
  let asked = 0;
  for await (const [name, card, page] of everyPage(listed())) {
    for (const text of distinct(name in OWN_LISTS ? [titleOf(card)] : printed(page))) {
      const matches = new Matches(name, new Query(text));
      let hit = false;
      while (!hit && matches.more) hit = (await matches.take(1)).includes(card);
      if (!hit) found.push(`${card.href}: ${text}`);
      asked += 1;
    }
  }
  return { asked, found };
};

window.deadLinks = async () => {
  const addresses = new Set();
  const collect = (page) => page.querySelectorAll("a[href]").forEach(({ hash }) => addresses.add(hash.split("?")[0]));
  collect(front);
  for await (const [, , page] of everyPage(listed())) collect(page);
  const found = [];
  for (const address of addresses) {
    const left = new AbortController();
    const page = await pageAt(new Route(address, left.signal));
    if (/^Not found|could not be shown/.test(page.querySelector("h1").textContent)) found.push(address);
    left.abort();
  }
  return { links: addresses.size, found };
};
