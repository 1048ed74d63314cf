// Pan and zoom on a canvas, by mouse, touch and keyboard. The view is kept in the address.
"use strict";

const KEY_STEP = 40;
/** How far a press may drift, in pixels, and still be a click or a tap. */
const SLACK = { mouse: 7, pen: 12, touch: 16 };

class Viewport {
  pointers = new Map();

  /**
   * `draw(context, scale)` counts in the content's units. `onpoint(x, y, chosen)` is told the place under
   * the pointer; the keyboard points at the middle.
   */
  constructor(label, size, route, { draw, onpoint, largest }) {
    Object.assign(this, { size, route, draw, onpoint, largest });
    /** The place in the middle and the pixels to a unit, or nothing while the whole is shown. */
    this.view = route.numbers("view", 3);
    const help = "The arrow keys pan, + and − zoom, and Enter picks what is in the middle.";
    const canvas = (this.canvas = h("canvas.map", {
      tabindex: 0,
      role: "application",
      "aria-label": `${label}. ${help}`,
    }));
    this.readout = h("p.readout");
    const buttons = h(
      "div.zoom.floating",
      iconButton("Zoom in", "+", () => this.zoom(1.5)),
      iconButton("Zoom out", "−", () => this.zoom(1 / 1.5)),
      iconButton("Show the whole map", "□", () => this.look()),
    );
    const andPoint =
      (act, chosen = false) =>
      () => {
        act();
        this.point(this.middle, chosen);
      };
    const keys = {
      ArrowLeft: andPoint(() => this.pan(KEY_STEP, 0)),
      ArrowRight: andPoint(() => this.pan(-KEY_STEP, 0)),
      ArrowUp: andPoint(() => this.pan(0, KEY_STEP)),
      ArrowDown: andPoint(() => this.pan(0, -KEY_STEP)),
      "+": andPoint(() => this.zoom(1.5)),
      "-": andPoint(() => this.zoom(1 / 1.5)),
      0: andPoint(() => this.look()),
    };
    this.element = h("div.stage.night", { onkeydown: shortcuts(keys) }, canvas, this.readout, buttons);
    canvas.addEventListener("keydown", shortcuts({ Enter: () => this.point(this.middle, true) }));
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => this.turn(event), { passive: false });
    watchSize(canvas, route.signal, () => this.paint());
  }

  get middle() {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  fitting({ width, height } = this.size) {
    return 0.94 * Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height);
  }

  /** The content always reaches the middle of the screen, so it cannot be lost. */
  get seen() {
    const { width, height } = this.size;
    const [x, y, scale] = this.view ?? [width / 2, height / 2, this.fitting()];
    return { x: clamp(x, 0, width), y: clamp(y, 0, height), scale: this.allowed(scale) };
  }

  allowed(scale) {
    return clamp(scale, this.fitting() / 2, Math.max(this.largest, this.fitting()));
  }

  /** With no view, at the whole. */
  look(view) {
    this.view = view;
    this.route.remember({ view: view?.map((number) => rounded(number, 3)).join() }, { soon: true });
    this.redraw();
  }

  pan(right, down) {
    const { x, y, scale } = this.seen;
    this.look([x - right / scale, y - down / scale, scale]);
  }

  zoom(factor, around = this.middle) {
    const [{ x, y, scale }, [fixedX, fixedY]] = [this.seen, this.placeAt(around)];
    const kept = scale / this.allowed(scale * factor);
    this.look([fixedX + (x - fixedX) * kept, fixedY + (y - fixedY) * kept, scale / kept]);
  }

  placeAt([left, top]) {
    const [{ x, y, scale }, middle] = [this.seen, this.middle];
    return [x + (left - middle[0]) / scale, y + (top - middle[1]) / scale];
  }

  point(pixel, chosen) {
    this.onpoint(...this.placeAt(pixel), chosen);
  }

  redraw() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.paint());
  }

  paint() {
    const [context, { x, y, scale }] = [blank(this.canvas), this.seen];
    context.translate(...this.middle);
    context.scale(scale, scale);
    context.translate(-x, -y);
    this.draw(context, scale);
  }

  turn(event) {
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.offsetX, event.offsetY]);
  }

  press({ pointerId, offsetX, offsetY }) {
    this.canvas.setPointerCapture(pointerId);
    this.pointers.set(pointerId, [offsetX, offsetY]);
    this.dragging = this.pointers.size > 1;
  }

  move({ pointerId, pointerType, offsetX: x, offsetY: y }) {
    if (!this.pointers.has(pointerId)) return this.point([x, y], false);
    const [lastX, lastY] = this.pointers.get(pointerId);
    this.dragging ||= Math.hypot(x - lastX, y - lastY) > (SLACK[pointerType] ?? SLACK.mouse);
    if (!this.dragging) return;
    const [, other] = [...this.pointers].find(([id]) => id !== pointerId) ?? [];
    this.pointers.set(pointerId, [x, y]);
    if (!other) return this.pan(x - lastX, y - lastY);
    const span = (fromX, fromY) => Math.hypot(fromX - other[0], fromY - other[1]) || 1;
    this.zoom(span(x, y) / span(lastX, lastY), other);
  }

  release({ pointerId }) {
    const pressed = this.pointers.get(pointerId);
    this.pointers.delete(pointerId);
    if (pressed && !this.dragging) this.point(pressed, true);
  }
}

/** Gives a function that writes a name below a place, at one size whatever the zoom, unless another is there. */
function labeller(context) {
  const [placed, view] = [[], context.getTransform()];
  return (text, x, y) => {
    const at = view.transformPoint({ x, y });
    const [middle, top, { clientWidth, clientHeight }] = [
      at.x / devicePixelRatio,
      at.y / devicePixelRatio + 2,
      context.canvas,
    ];
    if (middle < 0 || top < 0 || middle > clientWidth || top > clientHeight) return;
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, {
      font: "12px sans-serif",
      textAlign: "center",
      textBaseline: "top",
      lineJoin: "round",
    });
    const half = context.measureText(text).width / 2 + 3;
    const left = clamp(middle, half, clientWidth - half);
    if (
      !placed.some(
        (other) => Math.abs(other.left - left) < other.half + half && Math.abs(other.top - top) < 14,
      )
    ) {
      placed.push({ left, top, half });
      Object.assign(context, { strokeStyle: "#000d", lineWidth: 3 }).strokeText(text, left, top);
      Object.assign(context, { fillStyle: "#fff" }).fillText(text, left, top);
    }
    context.restore();
  };
}
