// What a typed or pasted text matches, and how well. Search and every filter use it.
"use strict";

// These are as in content/collection.py.
const WORD = /[^\s/\\()[\]#"“”„«»·,:_]+/g;
const FOLDERS_OR_EXTENSION = /^.*[/\\]|\.[a-z][a-z0-9]{2,3}$/gs;

const fold = (text) =>
  text
    .replace(/[‘’ʼ`´]/g, "'")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
const wordsOf = (text) => text.match(WORD) ?? [];
const phrase = (text) => wordsOf(text).join(" ");

/** How close a match is, from the closest. A path lies between `path` and the next, by how much of it agrees. */
const CLOSE = { title: 0, alias: 1, path: 3, start: 5, inTitle: 6, inNote: 7, anywhere: 8 };

const WESTERN = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

/** A Korean name as Western Windows shows it, "¸ó½ºÅÍ", as it was meant: "몬스터". */
function ungarbled(part) {
  const bytes = [...part].map((letter) =>
    letter < "\u0100" ? letter.charCodeAt(0) : WESTERN.indexOf(letter),
  );
  const readings = ["utf-8", "euc-kr"].map((code) => new TextDecoder(code).decode(Uint8Array.from(bytes)));
  const korean = readings.find((text) => /\p{Script=Hangul}/u.test(text) && !text.includes("\ufffd"));
  return (!bytes.includes(-1) && korean) || part;
}

/** A name or a path, in the forms that are compared. */
function nameOf(text) {
  const folded = fold(text)
    .trim()
    .replace(/[/\\]+$/, "");
  const parts = folded
    .split(/[/\\]+/)
    .map(phrase)
    .reverse();
  return {
    words: wordsOf(folded),
    whole: phrase(folded),
    stem: phrase(folded.replace(FOLDERS_OR_EXTENSION, "")),
    parts,
  };
}

/** How many parts of two paths agree, from their ends. An extension that differs costs a half. */
function agreement(one, other) {
  if (!one.stem || one.stem !== other.stem) return 0;
  let count = 1;
  while (count < one.parts.length && one.parts[count] === other.parts[count]) count++;
  return one.parts[0] === other.parts[0] ? count : count - 0.5;
}

const foldedTexts = new WeakMap();

function textOf(card) {
  if (!foldedTexts.has(card))
    foldedTexts.set(
      card,
      fold([card.title, card.note, ...Object.values(card.titles), ...card.aliases].join(" ")),
    );
  return foldedTexts.get(card);
}

/** Ways to unwrap a pasted text. Each is tried, since a garbled name can itself start with a quote: "»¡°£". */
const QUOTES = [/^[ \t"'`]+|[ \t"'`]+$/g, /^\s*[“„‘«»]|[”“’»«]\s*$/g, /^[ \t"'`“”‘’«»]+|[ \t"'`“”‘’«»]+$/g];

class Query {
  constructor(text) {
    const forms = QUOTES.map((quotes) => text.replace(quotes, ""));
    const korean = forms.map((form) => form.replace(/[^/\\]+/g, ungarbled));
    const spellings = distinct([text, ...forms, ...korean]);
    this.blank = !text.trim();
    this.readings = spellings.map(nameOf).filter(({ words }) => words.length);
  }

  /** One of `CLOSE`, or Infinity if the card does not match. */
  distance(card) {
    return this.blank ? 0 : Math.min(...this.readings.map((reading) => readingDistance(reading, card)));
  }

  /** The cards that match, closest first. */
  choose(cards) {
    const measured = cards
      .map((card) => [this.distance(card), card])
      .filter(([distance]) => distance < Infinity);
    const tie = (distance, one, other) =>
      this.blank || distance >= CLOSE.start
        ? 0
        : other.namesake - one.namesake || (distance < CLOSE.path ? other.weight - one.weight : 0);
    const order = ([a, one], [b, other]) => a - b || tie(a, one, other);
    return measured.sort(order).map(([, card]) => card);
  }
}

/** A card must hold every word, but a pasted path may start with any folders and end in any extension. */
function readingDistance(asked, card) {
  const holds = (text, words = asked.words) => words.every((word) => text.includes(word));
  if (!holds(textOf(card), wordsOf(asked.stem))) return Infinity;
  const titles = [card.title, ...Object.values(card.titles)].map(nameOf);
  const names = [...titles, ...card.aliases.map(nameOf)];
  const note = nameOf(card.note).whole;
  const id = phrase(fold(decoded(card.href.split("/").pop())));
  const named = (among, whole) => among.some((name) => name.whole === whole);

  const withId = ({ whole }) =>
    [`${whole} ${id}`, `${id} ${whole}`, `${whole} ${note}`].includes(asked.whole);
  if (named(titles, asked.whole) || names.some(withId)) return CLOSE.title;
  if (named(names, asked.whole)) return id === asked.whole ? CLOSE.title : CLOSE.alias;
  const agreeing = Math.max(...names.map((name) => agreement(name, asked)));
  if (agreeing) return CLOSE.path + 1 / (1 + agreeing + (id === asked.stem) / 4);
  if (!holds(textOf(card))) return Infinity;
  if (names.some(({ whole }) => whole.startsWith(asked.whole))) return CLOSE.start;
  if (titles.some(({ whole }) => holds(whole))) return CLOSE.inTitle;
  return holds(`${titles[0].whole} ${note}`) ? CLOSE.inNote : CLOSE.anywhere;
}
