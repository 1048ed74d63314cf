// One picture, at its full size.
"use strict";

pages.set(
  "textures",
  withGallery(async ({ file }, { key, signal }) => {
    const blob = await blobOf(file);
    const image = await imageOf(blob, signal);
    image.alt = file.name;
    const note = `${image.naturalWidth} × ${image.naturalHeight} · ${key}`;
    const top = { section: "textures", title: file.name.replace(/\.png$/i, ""), note };
    return h(
      "div",
      heading(
        top,
        button("Download PNG", () => save(blob, file.name)),
      ),
      h("div.stage.whole", image),
    );
  }),
);
