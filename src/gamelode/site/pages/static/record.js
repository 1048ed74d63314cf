// A record of any kind that has no page of its own, or a client file, with its links both ways.
"use strict";

/** `more` goes between the record and its links. */
function recordPage(node, route, more) {
  const { translated } = sections.get(route.name);
  const title = h("span", { lang: translated && languageTag(language) }, titleOf(node.card));
  const top = heading({ section: route.name, title }, translated && languageSwitch());
  return h(
    "div",
    top,
    recordPanel(node, translated, route),
    gapNotices(node),
    more,
    linkSections(node, route),
  );
}

function recordPanel(node, translated, { signal }) {
  const translation = own(node.translations, language);
  const style = translated ? styled : coloured;
  const description = translation?.description || node.description;
  const shown = Object.keys(node.facts).map((label) => [
    label,
    translation?.facts[label] ?? node.facts[label],
  ]);
  const lines = shown.filter(([, fact]) => !Array.isArray(fact)).map(([label, fact]) => [label, style(fact)]);
  const tables = shown.filter(([, fact]) => Array.isArray(fact));
  const { card } = node;
  const pictures = node.pictures.length || !card.picture ? node.pictures : [{ url: card.picture }];
  return h(
    "div.panel.record",
    pictures.length > 0 &&
      h(
        "div.pictures",
        pictures.map((picture) => pictureFigure(picture, titleOf(card), signal)),
      ),
    description && h("p.description", { lang: translated && languageTag(language) }, style(description)),
    facts(lines),
    tables.map(([label, rows]) => h("div.wide", h("h2.kicker", label), textTable(rows, style))),
  );
}

/** A thumbnail gives way to the picture itself. If that fails, so will the download, which says why. */
function pictureFigure({ label, url, file }, title, signal) {
  const image = h("img", { src: url, alt: [title, label].filter(Boolean).join(": "), onload: enlarge });
  const whole = file && url.startsWith("thumbnails/") && blobOf(file).then((blob) => imageOf(blob, signal));
  if (whole)
    whole.then(
      ({ src }) => (image.src = src),
      () => {},
    );
  return h(
    "figure",
    h("div.stage.pixels", image),
    file && h("figcaption", h("small", label), downloadButton(file)),
  );
}

/** Pixel art is shown at a whole multiple of its size. */
function enlarge({ target: image }) {
  const side = Math.max(image.naturalWidth, image.naturalHeight);
  image.width = image.naturalWidth * clamp(Math.floor(200 / side), 1, 4);
}
