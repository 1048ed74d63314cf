// The sprite player.
"use strict";

/** As they lie on a compass, around an empty middle. */
const ARROWS = { nw: "↖", n: "↑", ne: "↗", w: "←", e: "→", sw: "↙", s: "↓", se: "↘" };
const LARGEST_ZOOM = 12;
const SHORTEST_FRAME_MS = 16;

pages.set(
  "sprites",
  withGallery(async ({ key, query, signal }) => {
    const node = await detail("sprites", key);
    if (!node) return null;
    const sprite = await load(`${node.facts.folder}/sprite`);
    const images =
      sprite.pictures.images && h("img", { src: sprite.pictures.images, alt: "The images of the SPR file" });
    const name = node.card.title;
    const save = images && h("a", { href: images.src, download: `${name}-images.png` }, "Download");
    const sheet =
      sprite.actions.length > 0 &&
      (sprite.pictures.sheet ? await loadImage(sprite.pictures.sheet) : h("img"));
    return h(
      "div",
      heading({
        section: "sprites",
        title: name,
        note: `${capital(sprite.kind)} · ${sprite.sources.join(", ")}`,
      }),
      sheet && new Player(node, sprite, sheet, query, signal).element,
      linkSections(node),
      images &&
        h(
          "section",
          h("h2", "Images", h("small", sprite.images.length), save),
          h("div.stage.whole.pixels", images),
        ),
    );
  }),
);

class Player {
  frame = 0;
  zoom = null;
  anchors = false;
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  constructor(node, sprite, sheet, query, signal) {
    Object.assign(this, { node, sprite, sheet });
    const { actions } = sprite;
    this.action =
      actions.find(({ name }) => name === query.get("action")) ??
      actions.find(({ animation }) => animation) ??
      actions[0];
    this.canvas = h("canvas", { role: "img", "aria-label": `${node.card.title}, animated` });
    this.timeline = h("div.timeline", { role: "group", "aria-label": "Frames" });
    this.readout = h("p.readout");
    this.toggle = h("button.primary", { type: "button", onclick: () => this.play(!this.playing) });
    this.scale = h("output", { "aria-label": "Zoom" });
    this.saveAnimation = h("button", { type: "button", onclick: () => this.download() });
    this.element = h(
      "div.viewer.player",
      h("div.panel.screen", h("div.stage", this.canvas, this.readout), this.timeline, this.transport()),
      this.controls(),
    );
    const keys = {
      " ": () => this.play(!this.playing),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      "+": () => this.magnify(1),
      "-": () => this.magnify(-1),
    };
    document.addEventListener("keydown", shortcuts(keys), { signal });
    signal.addEventListener("abort", () => clearInterval(this.timer));
    watchSize(this.canvas, signal, () => this.start());
  }

  transport() {
    return h(
      "div.transport",
      iconButton("Previous frame", "‹", () => this.step(-1)),
      this.toggle,
      iconButton("Next frame", "›", () => this.step(1)),
      h(
        "span.zoom",
        iconButton("Zoom out", "−", () => this.magnify(-1)),
        this.scale,
        iconButton("Zoom in", "+", () => this.magnify(1)),
      ),
    );
  }

  controls() {
    const { actions, pictures } = this.sprite;
    const motions = distinct(actions.map(({ motion }) => motion)).map((motion) => [motion, motion]);
    const compass = choice("Direction", Object.entries(ARROWS), this.action.direction, (direction) =>
      this.choose({ direction }),
    );
    compass.classList.add("compass");
    for (const button of compass.children) button.ariaLabel = `Face ${button.dataset.value}`;
    const showAnchors = (shown) => {
      this.anchors = shown;
      this.draw();
    };
    const saveSheet =
      pictures.sheet &&
      h(
        "a.button",
        { href: pictures.sheet, download: `${this.node.card.title}-sheet.png` },
        "Download sheet",
      );
    return h(
      "aside.panel",
      h("h3", "Motion"),
      choice("Motion", motions, this.action.motion, (motion) => this.choose({ motion })),
      this.action.direction && [h("h3", "Direction"), compass],
      checkbox("Origin and anchors", this.anchors, showAnchors),
      h("div.downloads", this.saveAnimation, saveSheet),
    );
  }

  choose(change) {
    const { motion, direction } = { ...this.action, ...change };
    this.action = this.sprite.actions.find(
      (action) => action.motion === motion && action.direction === direction,
    );
    this.frame = 0;
    setQuery("action", this.action.name);
    this.start();
  }

  start() {
    const { frames, animation } = this.action;
    const tick = ({ sound }, frame) => {
      const title = [`Frame ${frame + 1}`, sound].filter(Boolean).join(": ");
      const onclick = () => this.step(frame - this.frame);
      return h("button", { type: "button", tabindex: -1, title, "aria-label": title, onclick }, sound && "♪");
    };
    fill(this.timeline, frames.map(tick));
    fill(this.saveAnimation, `Download ${animation?.split(".").pop().toUpperCase() ?? "GIF"}`).disabled =
      !animation;
    this.play(this.playing);
  }

  play(playing) {
    const { frames, frameMs, headTurns } = this.action;
    const loop = headTurns ? Math.ceil(frames.length / 3) : frames.length;
    const advance = () => {
      this.frame = (this.frame + 1) % loop;
      this.draw();
    };
    this.playing = playing;
    fill(this.toggle, playing ? "Pause" : "Play");
    clearInterval(this.timer);
    if (playing && loop > 1) this.timer = setInterval(advance, Math.max(frameMs, SHORTEST_FRAME_MS));
    this.draw();
  }

  step(by) {
    const count = this.action.frames.length || 1;
    this.frame = (this.frame + by + count) % count;
    this.play(false);
  }

  magnify(by) {
    this.zoom = Math.min(
      Math.max(by > 0 ? Math.floor(this.zoom) + 1 : this.zoom > 1 ? this.zoom - 1 : this.zoom / 2, 0.25),
      LARGEST_ZOOM,
    );
    this.draw();
  }

  /** The box, from the origin, of the chosen motion in every direction: turning does not move the feet. */
  extent() {
    const frames = this.sprite.actions
      .filter(({ motion }) => motion === this.action.motion)
      .flatMap((action) => action.frames);
    const most = (measure) => frames.reduce((best, frame) => Math.max(best, measure(frame)), 1);
    const [left, top] = [most((frame) => frame.originX), most((frame) => frame.originY)];
    return {
      left,
      top,
      width: left + most((frame) => frame.width - frame.originX),
      height: top + most((frame) => frame.height - frame.originY),
    };
  }

  draw() {
    const { clientWidth, clientHeight } = this.canvas;
    const [context, box, frame] = [blank(this.canvas), this.extent(), this.action.frames[this.frame]];
    const fit = 0.75 * Math.min(clientWidth / box.width, clientHeight / box.height);
    const zoom = (this.zoom ??= fit < 0.75 ? 0.5 : Math.min(Math.max(Math.floor(fit), 1), 4));
    fill(this.scale, `${zoom}×`);
    for (const [place, tick] of [...this.timeline.children].entries())
      tick.ariaCurrent = place === this.frame;
    fill(this.readout, this.describe(frame));
    if (!frame) return;
    context.translate(
      Math.round(clientWidth / 2 + (box.left - box.width / 2) * zoom),
      Math.round(clientHeight / 2 + (box.top - box.height / 2) * zoom),
    );
    context.imageSmoothingEnabled = zoom < 1;
    const { x, y, width, height, originX, originY } = frame;
    context.drawImage(
      this.sheet,
      x,
      y,
      width,
      height,
      -originX * zoom,
      -originY * zoom,
      width * zoom,
      height * zoom,
    );
    if (this.anchors) {
      cross(context, 0, 0, "#1f8fff");
      for (const anchor of frame.anchors) cross(context, anchor.x * zoom, anchor.y * zoom, "#ff2d6f");
    }
  }

  describe(frame) {
    const { name, frames, frameMs } = this.action;
    if (!frame) return h("span", `${name} has no frames`);
    const parts = [
      `${name} · frame ${this.frame + 1} of ${frames.length} · ${Math.round(frameMs)} ms`,
      ...(this.anchors ? frame.anchors.map(({ x, y }) => `anchor ${x}, ${y}`) : []),
      frame.sound && `♪ ${frame.sound}`,
    ];
    return parts.filter(Boolean).map((part) => h("span", part));
  }

  async download() {
    const { animation } = this.action;
    const files = await load(`${this.node.facts.folder}/animations`);
    h("a", { href: files[animation], download: `${this.node.card.title}-${animation}` }).click();
  }
}
