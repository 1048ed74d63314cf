// A sprite's page.
"use strict";

pages.set(
  "sprites",
  withGallery(async (node, route) => {
    const packed = await loadOnce(node.extra.script);
    const inflated = new Blob([bytesOf(packed.manifest)])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"));
    const manifest = await new Response(inflated).blob();
    const png = new Blob([bytesOf(packed.images)], { type: "image/png" });
    const [sprite, atlas] = [JSON.parse(await manifest.text()), await imageOf(png, route.signal)];
    atlas.alt = "The images of the SPR file";

    const name = node.card.title;
    const compositor = new Compositor(atlas, sprite.images);
    const saveManifest = button("Download sprite.json", () => save(manifest, `${name}-sprite.json`));
    const saveSheet = saveButton("Download sheet", async () => [
      await pngOf(compositor.sheet(sprite.actions)),
      `${name}-sheet.png`,
    ]);
    const saveImages = button("Download images", () => save(png, `${name}-images.png`));
    const plays = sprite.actions.length > 0;
    return h(
      "div",
      heading({
        section: "sprites",
        title: name,
        note: `${capital(sprite.kind)} · ${sprite.sources.join(", ")}`,
      }),
      plays
        ? new Player(name, sprite.actions, compositor, route, [saveSheet, saveManifest]).element
        : h("p.caution", "There is nothing to play: ", whyStill(sprite.sources)),
      linkSections(node, route),
      h(
        "section",
        h("h2", "Images", h("small", sprite.images.length)),
        h("div.tools", saveImages, !plays && saveManifest),
        h("div.stage.whole.pixels", atlas),
      ),
    );
  }),
);

function whyStill(sources) {
  const act = sources.find((path) => extension(path) === "act");
  if (act) return [h("code", act), " has no actions."];
  return [
    "the client lacks ",
    h("code", sources[0].replace(/spr$/i, "act")),
    ", which would animate these images.",
  ];
}
