// The address, #/<section>/<key>?<query>, which holds all of a page's state.
"use strict";

const site = JSON.parse(document.getElementById("site").textContent);
const sections = new Map(site.sections.map((section) => [section.name, section]));

/** By section: async (route) => an element, or nothing if there is no such thing. */
const pages = new Map();

/** Browsers refuse an address that changes as often as a page scrolls. */
const WRITE_DELAY_MS = 150;

class Route {
  /** `signal` tells when the visitor has left. */
  constructor(hash, signal) {
    const [path, query] = hash.slice(1).split(/\?(.*)/s);
    const [name = "", ...parts] = path.split("/").filter(Boolean).map(decoded);
    Object.assign(this, { hash, signal, name: name.toLowerCase(), key: parts.join("/") });
    const pairs = [...new URLSearchParams(query)];
    this.query = new URLSearchParams(pairs.map(([name, value]) => [name.toLowerCase(), value]));
  }

  get address() {
    const query = String(this.query).replaceAll("%2C", ",");
    return `#/${this.name}${this.key && `/${encodePath(this.key)}`}${query && `?${query}`}`;
  }

  /** A list of `count` numbers from the query, or nothing if it holds something else. */
  numbers(name, count) {
    const numbers = this.query.get(name)?.split(",").map(parseFloat);
    return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
  }

  /** The one of `values` that the query names, in any letter case. The address then spells it so. */
  option(name, values) {
    const value = this.query.has(name) ? spelling(this.query.get(name), values) : undefined;
    if (value === undefined) this.query.delete(name);
    else this.query.set(name, value);
    return value;
  }

  /** Keep state in the address without drawing the page again. Null and "" are left out. */
  remember(state, { soon } = {}) {
    for (const [name, value] of Object.entries(state)) {
      if (value == null || value === "") this.query.delete(name);
      else this.query.set(name, value);
    }
    clearTimeout(this.timer);
    if (soon) this.timer = setTimeout(() => this.remember({}), WRITE_DELAY_MS);
    else if (this.signal.aborted) handOn(this, state);
    else if (location.hash === this.hash) this.write();
  }

  write() {
    if (this.address !== (this.hash || "#/")) history.replaceState(history.state, "", this.address);
    this.hash = location.hash;
  }

  /** The key as `object` spells it, whatever its letter case in the address. */
  keyIn(object) {
    const key = spelling(this.key, Object.keys(object));
    this.key = key ?? this.key;
    return key;
  }
}

const spelling = (text, values) =>
  values.includes(text) ? text : values.find((value) => fold(value) === fold(text));

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Recall a list's address as it was last left, after storing it if one is given. */
function lastList(section, address) {
  return stored("sessionStorage", `list ${location.pathname} ${section}`, address) ?? `#/${section}`;
}
