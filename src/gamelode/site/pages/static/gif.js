// An animated GIF, by the rules of ragnarok/sprites/gif.py and timing.py.
"use strict";

/** In hundredths of a second. Browsers stretch a shorter frame to a tenth. */
const SHORTEST_SHOWING = 2;

const twoBytes = (...numbers) => numbers.flatMap((number) => [number & 255, number >> 8]);
const ascii = (text) => [...new TextEncoder().encode(text)];

/** `frames` are those of sprite.json, and `draw` gives the pixels of one. */
function encodeGif(frames, frameMs, draw) {
  const most = (measure) => Math.max(...frames.map(measure));
  const [left, top] = [most((frame) => frame.originX), most((frame) => frame.originY)];
  const size = [
    left + most((frame) => frame.width - frame.originX),
    top + most((frame) => frame.height - frame.originY),
  ];
  const loop = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
  const parts = [[...ascii("GIF89a"), ...twoBytes(...size), 0x80, 0, 0, ...Array(6).fill(0), ...loop]];
  for (const [number, length] of schedule(frames.length, frameMs / 10)) {
    const { originX, originY, width, height } = frames[number];
    const { indices, palette } = indexed(draw(frames[number]).data);
    const clearAfterwards = [0x21, 0xf9, 4, 0b1001, ...twoBytes(length), 0, 0];
    const place = [0x2c, ...twoBytes(left - originX, top - originY, width, height), 0x87];
    parts.push(clearAfterwards, place, palette, [8], ...blocks(compress(indices)), [0]);
  }
  return new Blob(
    [...parts, [0x3b]].map((part) => Uint8Array.from(part)),
    { type: "image/gif" },
  );
}

/** [frame, length] in whole units, so that rounding never adds up to a drift. */
function schedule(count, length) {
  const total = Math.max(Math.round(count * length), SHORTEST_SHOWING);
  const starts = [[0, 0]];
  for (let frame = 1; frame < count; frame++) {
    const start = Math.round(frame * length);
    if (start >= starts.at(-1)[1] + SHORTEST_SHOWING && start <= total - SHORTEST_SHOWING)
      starts.push([frame, start]);
  }
  return starts.map(([frame, start], place) => [frame, (starts[place + 1]?.[1] ?? total) - start]);
}

/** Index 0 is clear: all below half the strongest alpha. Colours are exact up to 255, and then merged. */
function indexed(rgba) {
  const pixels = new Uint32Array(rgba.buffer);
  const faintest = pixels.reduce((most, pixel) => Math.max(most, pixel >>> 24), 0) / 2;
  for (let step = 1; ; step++) {
    const [numbers, palette, indices] = [new Map(), new Uint8Array(3 * 256), new Uint8Array(pixels.length)];
    for (let at = 0; at < pixels.length && numbers.size < 256; at++) {
      if (rgba[4 * at + 3] <= faintest) continue;
      const level = (channel) => Math.floor(rgba[4 * at + channel] / step);
      const shade = (level(0) << 16) | (level(1) << 8) | level(2);
      if (!numbers.has(shade) && numbers.set(shade, numbers.size + 1).size < 256)
        palette.set(rgba.subarray(4 * at, 4 * at + 3), 3 * numbers.size);
      indices[at] = numbers.get(shade);
    }
    if (numbers.size < 256) return { indices, palette };
  }
}

/** GIF's LZW, for eight bits a pixel. */
function compress(indices) {
  const [CLEAR, END, FULL] = [256, 257, 4096];
  const [bytes, codes] = [[], new Map()];
  let [pending, bits, width] = [0, 0, 9];
  const put = (code) => {
    for (pending |= code << bits, bits += width; bits >= 8; pending >>= 8, bits -= 8)
      bytes.push(pending & 255);
    if (END + 1 + codes.size === 1 << width && width < 12) width++;
  };
  put(CLEAR);
  let run = indices[0];
  for (const index of indices.subarray(1)) {
    const longer = (run << 8) | index;
    if (codes.has(longer)) {
      run = codes.get(longer);
      continue;
    }
    put(run);
    if (END + 1 + codes.size < FULL) codes.set(longer, END + 1 + codes.size);
    else {
      put(CLEAR);
      codes.clear();
      width = 9;
    }
    run = index;
  }
  put(run);
  put(END);
  return bits ? [...bytes, pending] : bytes;
}

function* blocks(bytes) {
  for (let at = 0; at < bytes.length; at += 255)
    yield [Math.min(bytes.length - at, 255), ...bytes.slice(at, at + 255)];
}
