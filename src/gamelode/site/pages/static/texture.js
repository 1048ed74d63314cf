// One picture, at its full size.
"use strict";

pages.set(
  "textures",
  withGallery(async ({ key }) => {
    if (!(await detail("textures", key))) return null;
    const image = await loadImage(encodePath(`media/${key}`));
    const name = key.split("/").pop();
    image.alt = name;
    const note = `${image.naturalWidth} × ${image.naturalHeight} · ${key}`;
    const save = h("a.button", { href: image.src, download: name }, "Download PNG");
    return h(
      "div",
      heading({ section: "textures", title: name.replace(/\.png$/i, ""), note }, save),
      h("div.stage.whole", image),
    );
  }),
);
