// Reading a collection a page at a time. content/collection.py writes what is read here.
"use strict";

const PRIMES = [10007, 9973, 9967];

const hash = (text, prime) =>
  new TextEncoder().encode(text).reduce((sum, byte) => (sum * 256 + byte) % prime, 0);

/** The details of the thing that the route names. */
async function detail(route) {
  const { buckets } = await load(`lists/${route.name}/index`);
  const bucket = await load(`lists/${route.name}/details-${hash(fold(route.key), PRIMES[0]) % buckets}`);
  return own(bucket, route.keyIn(bucket));
}

function sieveHolds(sieve, texts, primes) {
  const bits = atob(sieve);
  const places = texts.flatMap((text) => primes.map((prime) => hash(text, prime)));
  return places.every((place) => bits.charCodeAt(place >> 3) & (1 << (place & 7)));
}

const runsOf = (text) =>
  wordsOf(text).flatMap((word) => [...word].map((_, at, letters) => letters.slice(at, at + 3).join("")));

/** The cards of a collection that match a query and have a tag. */
class Matches {
  more = true;
  /** How many of the pages that may hold a match have been read. */
  read = 0;

  constructor(collection, query, tag) {
    Object.assign(this, { collection, query, tag });
  }

  /** Pages with a thing of just that name come first. */
  async pages() {
    const { blank, readings } = this.query;
    const stems = readings.map(({ stem }) => stem);
    const index = await load(`lists/${this.collection}/index`);
    return index.pages
      .map((page, number) => ({
        ...page,
        number,
        exact: stems.some((stem) => sieveHolds(page.names, [stem], PRIMES)),
      }))
      .filter(({ tags }) => !this.tag || tags.includes(this.tag))
      .filter(({ runs }) => blank || stems.some((stem) => sieveHolds(runs, runsOf(stem), [PRIMES[0]])))
      .sort((a, b) => b.exact - a.exact);
  }

  /** At least `count` more, if there are so many, closest first. After a failure it can be called again. */
  async take(count) {
    const [pages, cards] = [await this.pages(), []];
    let { read } = this;
    for (; read < pages.length && (cards.length < count || pages[read].exact); read++) {
      const page = await load(`lists/${this.collection}/page-${pages[read].number}`);
      cards.push(...this.query.choose(page.filter(({ tag }) => !this.tag || tag === this.tag)));
    }
    Object.assign(this, { read, more: read < pages.length });
    return this.query.choose(cards);
  }
}
