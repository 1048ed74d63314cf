// Loading data, and searching it. content/collection.py writes what is read here.
"use strict";

const PRIME = 10007;
const loads = new Map();

/** The value of data/<name>.js. A page opened from disk may not fetch, so it comes by a script tag. */
function load(name) {
  if (!loads.has(name)) {
    const script = h("script", { src: `data/${encodePath(name)}.js` });
    const loading = new Promise((resolve, reject) => {
      script.onload = () => resolve(script.value);
      script.onerror = () => {
        loads.delete(name);
        reject(new Error(`data/${name}.js could not be loaded.`));
      };
    });
    document.head.append(script);
    loads.set(
      name,
      loading.finally(() => script.remove()),
    );
  }
  return loads.get(name);
}

/** What each data script calls. */
function provide(json) {
  document.currentScript.value = JSON.parse(json);
}

function loadImage(source) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${source.slice(0, 200)} could not be loaded.`));
    h("img", { onload: ({ target }) => resolve(target), onerror, src: source });
  });
}

/** An object's own entry: a key from the address may be "constructor". */
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

async function detail(collection, key) {
  const { buckets } = await load(`lists/${collection}/index`);
  return own(await load(`lists/${collection}/details-${hash(key) % buckets}`), key);
}

const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
const hash = (text) => new TextEncoder().encode(text).reduce((sum, byte) => (sum * 256 + byte) % PRIME, 0);

/** A pasted path loses the parts that cards do not show. */
function wordsOf(text) {
  const bare = fold(text)
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(ui|data(\/sprite)?)\/|\.(png|spr|act)$/g, "");
  return bare.split(/[\s/]+/).filter(Boolean);
}

function holds(texts, words) {
  const folded = fold(texts.join(" "));
  return words.every((word) => folded.includes(word));
}

/** The cards that hold every word of `text`, a page at a time. Pages with a thing of just that name come first. */
async function* find(collection, text, tag) {
  const words = wordsOf(text);
  const runs = words.flatMap((word) =>
    [...word].map((_, start, letters) => letters.slice(start, start + 3).join("")),
  );
  const names = ["\x01", "\x02\x02", "\x03\x03\x03"].map((mark) => words.join(" ") + mark);
  const index = await load(`lists/${collection}/index`);
  const passes = (page, marks) => {
    const bits = atob(page.sieve);
    return marks.map(hash).every((place) => bits.charCodeAt(place >> 3) & (1 << (place & 7)));
  };
  const candidates = index.pages
    .map((page, number) => ({ ...page, number, exact: words.length > 0 && passes(page, names) }))
    .filter((page) => (!tag || page.tags.includes(tag)) && passes(page, runs))
    .sort((a, b) => b.exact - a.exact);
  for (const [place, { number }] of candidates.entries()) {
    const page = await load(`lists/${collection}/page-${number}`);
    const cards = page.filter(
      (card) => (!tag || card.tag === tag) && holds([card.title, card.note, ...card.aliases], words),
    );
    yield { cards, more: place + 1 < candidates.length, exactAhead: candidates[place + 1]?.exact };
  }
}

/** At least `count` more cards from `find`, if there are so many, with the closest matches first. */
async function take(found, text, count) {
  const cards = [];
  let page = { more: true };
  while (page.more && (cards.length < count || page.exactAhead)) {
    page = (await found.next()).value ?? { cards: [], more: false };
    cards.push(...page.cards);
  }
  if (text.trim()) cards.sort((a, b) => distance(a, text) - distance(b, text));
  return { cards, more: page.more };
}

/** From 0, for the very name, to 4, for a word somewhere in a description. */
function distance({ title, note, aliases }, text) {
  const words = wordsOf(text);
  const whole = words.join(" ");
  const tests = [
    [title, ...aliases].some((name) => fold(name) === whole),
    fold(note) === whole || fold(title).startsWith(whole),
    holds([title], words),
    holds([title, note], words),
    true,
  ];
  return tests.indexOf(true);
}
