// The language of AFK Journey's pages.
"use strict";

/** The game's codes, with the standard tags that choose fonts and name the language. */
const LANGUAGE_TAGS = {
  zh: "zh-Hans",
  tw: "zh-Hant",
  jp: "ja",
  kr: "ko",
  ge: "de",
  sp: "es",
  po: "pt",
  vn: "vi",
};

/** The one in force, by the game's code. */
let language;

const languageTag = (code) => own(LANGUAGE_TAGS, code) ?? (/^[a-z]{2}$/.test(code) ? code : undefined);

function languageName(code) {
  const tag = languageTag(code);
  return tag ? capital(new Intl.DisplayNames(tag, { type: "language" }).of(tag)) : code;
}

const languageOptions = site.languages.map((code) => [code, languageName(code)]);

const isTranslated = ({ name, key }) =>
  site.languages.length > 0 && (name === "search" || sections.get(name === "all" ? key : name)?.translated);

/** The address always names it, so that a page is shared as it is seen. */
function chooseLanguage(route) {
  const wishes = [
    route.query.get("lang")?.toLowerCase(),
    language,
    preference("language"),
    "en",
    ...site.languages,
  ];
  language = wishes.find((code) => site.languages.includes(code));
  if (isTranslated(route)) route.query.set("lang", language);
}

/** An address within the site, in the language in force. */
function inLanguage(href) {
  const route = new Route(href);
  if (!isTranslated(route)) return href;
  route.query.set("lang", language);
  return route.address;
}

/** The choice goes to the page that is on its way, which may not be the one that has this switch. */
function languageSwitch() {
  const select = dropdown("Language", languageOptions, language, (code) => {
    here.remember({ lang: preference("language", code) });
    redraw();
  });
  select.id = "language";
  return select;
}

/** The feed in the language in force. If that cannot be loaded, it is in another, and `failures` says so. */
async function loadFeed() {
  const [shared, failures] = [await load("feed"), []];
  const [wanted, spare] = distinct([language, "en", ...shared.languages]).filter((code) =>
    shared.languages.includes(code),
  );
  const inCode = async (code) => ({
    ...shared,
    ...(await load(`feed/${code}`)),
    code,
    lang: languageTag(code),
    failures,
  });
  if (!spare) return inCode(wanted);
  return (
    (await optional(inCode(wanted), failures, `This is in ${languageName(spare)} instead`)) ?? inCode(spare)
  );
}

/** `page` is given the feed and the route. */
const feedPage = (page) => async (route) => page(await loadFeed(), route);
