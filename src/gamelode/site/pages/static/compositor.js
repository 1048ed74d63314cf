// Drawing a sprite's frames from its images and layers, by the rule of ragnarok/sprites/layers.py.
"use strict";

function canvasOf(pixels) {
  const canvas = h("canvas", { width: pixels.width, height: pixels.height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

const pngOf = (canvas) =>
  new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The picture is too large for this browser.")),
    ),
  );

class Compositor {
  /** `atlas` is images.png, and `images` the place of each image in it. */
  constructor(atlas, images) {
    this.atlas = pixelsOf(atlas);
    this.images = images;
  }

  /** Whether any layer is meant to be seen. Real files have many motions with none. */
  shows({ frames }) {
    return frames.some(({ layers, width, height }) => width * height > 1 && layers.some(isDrawn));
  }

  /** The pixels of a frame's rectangle in the sheet. */
  draw(frame) {
    const pixels = new ImageData(frame.width, frame.height);
    for (const layer of frame.layers.filter(isDrawn))
      this.stamp(pixels, layer, frame.originX + layer.x, frame.originY + layer.y);
    return pixels;
  }

  /** Each pixel near the layer takes the nearest one of its image. */
  stamp(pixels, layer, atX, atY) {
    const { x: left, y: top, width, height } = this.images[layer.image];
    // The ACT holds 32-bit floats, and their last digits decide the ties.
    const [scaleX, scaleY] = [layer.mirror ? -layer.scaleX : layer.scaleX, layer.scaleY].map(Math.fround);
    const [middleX, middleY] = [(layer.mirror ? width : width + 1) >> 1, (height + 1) >> 1];
    const turn = (((layer.angle % 360) + 360) % 360) * (Math.PI / 180);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const [across, down] = [Math.abs(scaleX) * (width / 2 + 2), Math.abs(scaleY) * (height / 2 + 2)];
    const reachX = Math.ceil(across * Math.abs(cos) + down * Math.abs(sin));
    const reachY = Math.ceil(across * Math.abs(sin) + down * Math.abs(cos));
    for (let y = Math.max(-reachY, -atY); y <= Math.min(reachY, pixels.height - 1 - atY); y++)
      for (let x = Math.max(-reachX, -atX); x <= Math.min(reachX, pixels.width - 1 - atX); x++) {
        const column = Math.floor((y * sin + x * cos) / scaleX + (middleX + 1.5)) - 1;
        const row = Math.floor((y * cos - x * sin) / scaleY + (middleY + 1.5)) - 1;
        if (column < 0 || row < 0 || column >= width || row >= height) continue;
        const from = 4 * ((top + row) * this.atlas.width + left + column);
        blend(pixels.data, 4 * ((atY + y) * pixels.width + atX + x), this.atlas.data, from, layer.tint);
      }
  }

  /** sheet.png, as sprite.json describes it. */
  sheet(actions) {
    const frames = new Map(
      actions.flatMap((action) => action.frames).map((frame) => [`${frame.x},${frame.y}`, frame]),
    );
    const most = (measure) => [...frames.values()].reduce((best, frame) => Math.max(best, measure(frame)), 1);
    const canvas = h("canvas", {
      width: most(({ x, width }) => x + width),
      height: most(({ y, height }) => y + height),
    });
    for (const frame of frames.values())
      canvas.getContext("2d").putImageData(this.draw(frame), frame.x, frame.y);
    return canvas;
  }
}

const isDrawn = ({ image, tint, scaleX, scaleY }) => image != null && tint[3] && scaleX && scaleY;

/** Lay one tinted pixel on another, with straight alpha. */
function blend(under, at, over, from, tint) {
  const alpha = Math.floor((over[from + 3] * tint[3]) / 255);
  if (!alpha) return;
  const through = (under[at + 3] * (255 - alpha)) / 255;
  for (let channel = 0; channel < 3; channel++) {
    const value = Math.floor((over[from + channel] * tint[channel]) / 255);
    under[at + channel] = (value * alpha + under[at + channel] * through) / (alpha + through);
  }
  under[at + 3] = alpha + through;
}
