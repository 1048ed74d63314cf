// The sprite player.
"use strict";

/** As they lie on a compass, around an empty middle. */
const ARROWS = { nw: "↖", n: "↑", ne: "↗", w: "←", e: "→", sw: "↙", s: "↓", se: "↘" };
const ZOOMS = [0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1, 2, 3, 4, 6, 8, 12];
const LARGEST_FIT = 4;
const SHORTEST_FRAME_MS = 16;

class Player {
  /** `downloads` are buttons for the whole sprite. */
  constructor(name, actions, compositor, route, downloads) {
    Object.assign(this, { name, actions, compositor, route });
    const { query, signal } = route;
    const asked = route.option(
      "action",
      actions.map(({ name }) => name),
    );
    this.action =
      actions.find(({ name }) => name === asked) ??
      actions.find((action) => compositor.shows(action)) ??
      actions[0];
    this.frame =
      clamp(Math.floor(route.numbers("frame", 1)?.[0] ?? 1), 1, this.action.frames.length || 1) - 1;
    this.playing = !query.has("frame") && !calm();
    this.zoom = ZOOMS.find((zoom) => String(zoom) === query.get("zoom"));
    this.anchors = query.has("anchors");

    this.canvas = h("canvas", { role: "img", tabindex: -1, "aria-label": `${name}, animated` });
    this.timeline = h("div.timeline", { "aria-hidden": "true" });
    this.readout = h("p.readout");
    this.blank = h("p.blank", { role: "status" });
    this.toggle = h("button.primary", { type: "button", onclick: () => this.play(!this.playing) });
    this.scale = h("output", { "aria-label": "Zoom" });
    this.saves = [
      saveButton("Download GIF", () => this.gif()),
      saveButton("Download frame", () => this.still()),
    ];
    // A button that was clicked would keep the focus, and Space would press it again.
    const onclick = ({ detail, target }) =>
      detail && target.closest("button") && this.canvas.focus({ preventScroll: true });
    const screen = h(
      "div.panel.screen",
      h("div.stage", this.canvas, this.blank, this.readout),
      this.timeline,
      this.transport(),
    );
    this.element = h("div.viewer.player", { onclick }, screen, this.controls(downloads));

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

  controls(downloads) {
    const label = (motion) => [
      motion,
      !this.actionsOf(motion).some((action) => this.compositor.shows(action)) && h("small", " (empty)"),
    ];
    const motions = distinct(this.actions.map(({ motion }) => motion)).map((motion) => [
      motion,
      label(motion),
    ]);
    const compass = choice("Direction", Object.entries(ARROWS), this.action.direction, (direction) =>
      this.choose({ direction }),
    );
    compass.classList.add("compass");
    for (const button of compass.children) button.ariaLabel = `Face ${button.dataset.value}`;
    const showAnchors = (shown) => {
      this.anchors = shown;
      this.route.remember({ anchors: shown ? 1 : null });
      this.draw();
    };
    return h(
      "div.panel.side",
      h("h2.kicker", "Motion"),
      choice("Motion", motions, this.action.motion, (motion) => this.choose({ motion })),
      this.action.direction && [h("h2.kicker", "Direction"), compass],
      checkbox("Origin and anchors", this.anchors, showAnchors),
      h("div.downloads", this.saves, downloads),
    );
  }

  actionsOf(motion) {
    return this.actions.filter((action) => action.motion === motion);
  }

  /** Of the head's turns, only the one that looks ahead. */
  get loop() {
    const { frames, headTurns } = this.action;
    return headTurns ? frames.slice(0, Math.ceil(frames.length / 3)) : frames;
  }

  /** Turning keeps the frame and the zoom. Another motion starts over, and zooms out if it would not fit. */
  choose(change) {
    const { motion, direction } = { ...this.action, ...change };
    this.action = this.actionsOf(motion).find((action) => action.direction === direction);
    this.frame = change.motion ? 0 : clamp(this.action.frames.length - 1, 0, this.frame);
    if (change.motion && this.zoom > this.fitting) this.zoom = undefined;
    this.route.remember({ action: this.action.name, zoom: this.zoom });
    this.start();
  }

  start() {
    const tick = ({ sound }, frame) => {
      const title = [`Frame ${frame + 1}`, sound].filter(Boolean).join(": ");
      return h("span", { title, onclick: () => this.step(frame - this.frame) }, sound && "♪");
    };
    fill(this.timeline, this.action.frames.map(tick));
    const shows = this.compositor.shows(this.action);
    fill(
      this.blank,
      !shows && `The ACT file draws nothing for ${this.action.name}, so the game shows nothing either.`,
    );
    for (const save of this.saves) save.firstChild.disabled = !shows;
    this.drawn = new Map();
    this.play(this.playing);
  }

  play(playing) {
    const { length } = this.loop;
    const advance = () => {
      this.frame = (this.frame + 1) % length;
      this.draw();
    };
    this.playing = playing;
    this.route.remember({ frame: playing ? null : this.frame + 1 }, { soon: true });
    fill(this.toggle, playing ? "Pause" : "Play");
    clearInterval(this.timer);
    if (playing && length > 1)
      this.timer = setInterval(advance, Math.max(this.action.frameMs, SHORTEST_FRAME_MS));
    this.draw();
  }

  step(by) {
    const count = this.action.frames.length || 1;
    this.frame = (this.frame + by + count) % count;
    this.play(false);
  }

  magnify(by) {
    this.zoom = ZOOMS[clamp(ZOOMS.indexOf(this.zoom ?? this.fitting) + by, 0, ZOOMS.length - 1)];
    this.route.remember({ zoom: this.zoom });
    this.draw();
  }

  /** The box, from the origin, of the chosen motion in every direction: turning does not move the feet. */
  get extent() {
    const frames = this.actionsOf(this.action.motion).flatMap((action) => action.frames);
    const most = (measure) => frames.reduce((best, frame) => Math.max(best, measure(frame)), 1);
    const [left, top] = [most((frame) => frame.originX), most((frame) => frame.originY)];
    return {
      left,
      top,
      width: left + most((frame) => frame.width - frame.originX),
      height: top + most((frame) => frame.height - frame.originY),
    };
  }

  get fitting() {
    const { width, height } = this.extent;
    const fit = Math.min(
      (0.9 * this.canvas.clientWidth) / width,
      (0.85 * this.canvas.clientHeight) / height,
      LARGEST_FIT,
    );
    return ZOOMS.findLast((zoom) => zoom <= fit) ?? ZOOMS[0];
  }

  picture(frame) {
    const key = `${frame.x},${frame.y}`;
    if (!this.drawn.has(key)) this.drawn.set(key, canvasOf(this.compositor.draw(frame)));
    return this.drawn.get(key);
  }

  draw() {
    const { clientWidth, clientHeight } = this.canvas;
    const [context, box, frame] = [blank(this.canvas), this.extent, this.action.frames[this.frame]];
    const zoom = this.zoom ?? this.fitting;
    if (this.scale.value !== `${zoom}×`) this.scale.value = `${zoom}×`;
    for (const [place, tick] of [...this.timeline.children].entries())
      tick.classList.toggle("now", place === this.frame);
    fill(this.readout, frame && this.describe(frame));
    if (!frame) return;
    context.translate(
      Math.round(clientWidth / 2 + (box.left - box.width / 2) * zoom),
      Math.round(clientHeight / 2 + (box.top - box.height / 2) * zoom),
    );
    context.imageSmoothingEnabled = zoom < 1;
    context.drawImage(
      this.picture(frame),
      ...[-frame.originX, -frame.originY, frame.width, frame.height].map((size) => size * zoom),
    );
    if (this.anchors) {
      cross(context, 0, 0, "#1f8fff");
      for (const anchor of frame.anchors) cross(context, anchor.x * zoom, anchor.y * zoom, "#ff2d6f");
    }
  }

  describe(frame) {
    const { name, frames, frameMs } = this.action;
    const parts = [
      `${name} · frame ${this.frame + 1} of ${frames.length} · ${Math.round(frameMs)} ms`,
      ...(this.anchors ? frame.anchors.map(({ x, y }) => `anchor ${x}, ${y}`) : []),
      frame.sound && `♪ ${frame.sound}`,
    ];
    return parts.filter(Boolean).map((part) => h("span", part));
  }

  gif() {
    const { name, frameMs } = this.action;
    return [
      encodeGif(this.loop, frameMs, (frame) => this.compositor.draw(frame)),
      `${this.name}-${name}.gif`,
    ];
  }

  async still() {
    const name = `${this.name}-${this.action.name}-${this.frame + 1}.png`;
    return [await pngOf(this.picture(this.action.frames[this.frame])), name];
  }
}
