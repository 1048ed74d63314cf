// Files to show and to save. content/files.py writes what is read here.
"use strict";

const TYPES = { png: "image/png", gif: "image/gif", webp: "image/webp", glb: "model/gltf-binary" };

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const extension = (name) => name.split(".").pop().toLowerCase();

async function blobOf({ name, script, key }) {
  return new Blob([bytesOf((await loadOnce(script))[key])], { type: own(TYPES, extension(name)) ?? "" });
}

/** A picture from a blob or an address. A blob is let go when `signal` says so. */
function imageOf(source, signal) {
  const src = source instanceof Blob ? URL.createObjectURL(source) : source;
  signal?.addEventListener("abort", () => URL.revokeObjectURL(src));
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("A picture is missing or damaged."));
    h("img", { onload: ({ target }) => resolve(target), onerror, src });
  });
}

function pixelsOf(image) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = h("canvas", { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, width, height);
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `make` gives the blob and its name, and may take its time or fail. */
function saveButton(label, make) {
  const slot = h("span.progress");
  return h(
    "span.save",
    button(label, () => attempt(slot, async () => save(...(await make())))),
    slot,
  );
}

function downloadButton(file, label = `Download ${extension(file.name).toUpperCase()}`) {
  return saveButton(label, async () => [await blobOf(file), file.name]);
}
