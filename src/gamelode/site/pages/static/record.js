// A record of any kind that has no page of its own, or a client file, with its links both ways.
"use strict";

const LINKS_AT_ONCE = 48;

async function recordPage({ name, key }) {
  const node = await detail(name, key);
  if (!node) return null;
  const { card, description } = node;
  const picture = node.picture ?? card.picture;
  return h(
    "div",
    heading({ section: name, title: card.title }),
    h(
      "div.panel.record",
      picture && h("div.stage.pixels", h("img", { src: picture, alt: card.title, onload: enlarge })),
      description.length > 0 && h("p.description", coloured(description.join("\n"))),
      facts(Object.entries(node.facts)),
    ),
    linkSections(node),
  );
}

/** Pixel art is shown at a whole multiple of its size. */
function enlarge({ target: image }) {
  image.width =
    image.naturalWidth * Math.max(Math.floor(200 / Math.max(image.naturalWidth, image.naturalHeight)), 1);
}

/** The client's `^RRGGBB` marks. Black is its ordinary ink, and white is how it hides a spacer. */
function coloured(text) {
  const [start, ...rest] = text.split(/\^([0-9a-f]{6})/i);
  const runs = [start];
  for (let place = 0; place < rest.length; place += 2) {
    const [colour, words] = [rest[place].toLowerCase(), rest[place + 1]];
    if (colour === "000000") runs.push(words);
    else if (colour === "ffffff") runs.push(words.replace(/^_/, ""));
    else {
      runs.push(h("span.ink", words));
      runs.at(-1).style.setProperty("--game", `#${colour}`);
    }
  }
  return runs;
}

function linkSections({ links }) {
  const sections = Object.entries(links).map(([title, cards]) => {
    const grid = h("div.rows");
    const extend = () => {
      grid.append(
        ...cards.slice(grid.childElementCount, grid.childElementCount * 4 + LINKS_AT_ONCE).map(cardLink),
      );
      more.hidden = grid.childElementCount === cards.length;
    };
    const more = h("button.more", { type: "button", onclick: extend }, "Show more");
    extend();
    const count = cards.length > 1 && h("small", cards.length.toLocaleString("en"));
    return h(cards.length > 1 ? "section.wide" : "section", h("h2", title, count), grid, more);
  });
  return h("div.links", sections);
}
