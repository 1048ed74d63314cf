// A client file's page. A model that `ro_models` has built can be turned, and saved.
"use strict";

pages.set(
  "assets",
  withGallery((node, route) => {
    const { scene } = node.extra;
    const tools =
      scene &&
      h(
        "div.tools.about",
        sceneSwitch(route, "Close the 3D view"),
        downloadButton(scene, "Download glTF model"),
      );
    return recordPage(node, route, [tools, scene && route.query.has("3d") && sceneView(scene, route)]);
  }),
);
