// Pan and zoom on a canvas, by mouse, touch and keyboard.
"use strict";

const LARGEST_SCALE = 64;
const KEY_STEP = 40;
const TAP_SLACK = 5;

class Viewport {
  /** Screen pixels to a unit of the content, and where its corner is. */
  scale = 0;
  x = 0;
  y = 0;
  pointers = new Map();

  /** `onpoint(x, y, chosen)` is told the place under the pointer; the keyboard points at the middle. */
  constructor(canvas, size, { onchange, onpoint, signal }) {
    Object.assign(this, { canvas, size, onchange, onpoint });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => this.turn(event), { passive: false });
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
      0: andPoint(() => this.fit()),
      Enter: andPoint(() => {}, true),
    };
    canvas.addEventListener("keydown", shortcuts(keys));
    watchSize(canvas, signal, () => this.fit());
  }

  get middle() {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  get fitting() {
    return (
      0.94 * Math.min(this.canvas.clientWidth / this.size.width, this.canvas.clientHeight / this.size.height)
    );
  }

  fit() {
    const [x, y] = this.middle;
    this.scale = this.fitting;
    this.pan(
      x - (this.size.width * this.scale) / 2 - this.x,
      y - (this.size.height * this.scale) / 2 - this.y,
    );
  }

  /** The content always reaches the middle of the screen, so it cannot be lost. */
  pan(right, down) {
    const [x, y] = this.middle;
    this.x = Math.min(Math.max(this.x + right, x - this.size.width * this.scale), x);
    this.y = Math.min(Math.max(this.y + down, y - this.size.height * this.scale), y);
    this.onchange();
  }

  zoom(factor, [x, y] = this.middle) {
    const scale = Math.max(Math.min(this.scale * factor, LARGEST_SCALE), this.fitting / 2);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  point([x, y], chosen) {
    this.onpoint((x - this.x) / this.scale, (y - this.y) / this.scale, chosen);
  }

  turn(event) {
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.offsetX, event.offsetY]);
  }

  press({ pointerId, offsetX, offsetY }) {
    this.canvas.setPointerCapture(pointerId);
    this.pointers.set(pointerId, [offsetX, offsetY]);
    this.travel = this.pointers.size > 1 ? Infinity : 0;
  }

  move({ pointerId, offsetX: x, offsetY: y }) {
    if (!this.pointers.has(pointerId)) return this.point([x, y], false);
    const [lastX, lastY] = this.pointers.get(pointerId);
    const [, other] = [...this.pointers].find(([id]) => id !== pointerId) ?? [];
    this.pointers.set(pointerId, [x, y]);
    this.travel += Math.hypot(x - lastX, y - lastY);
    if (!other) return this.pan(x - lastX, y - lastY);
    const span = (fromX, fromY) => Math.hypot(fromX - other[0], fromY - other[1]) || 1;
    this.zoom(span(x, y) / span(lastX, lastY), other);
  }

  release({ pointerId, offsetX, offsetY }) {
    if (this.pointers.delete(pointerId) && this.travel < TAP_SLACK) this.point([offsetX, offsetY], true);
  }
}
