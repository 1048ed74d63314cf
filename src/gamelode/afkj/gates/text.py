"""The gates on text: blanks, placeholders, keywords and overrides.

A fault in a text that many levels or languages share is one finding.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gamelode.afkj.feed.catalog import SOURCE, Catalog
from gamelode.afkj.feed.heroes import AWAKENING_LV2
from gamelode.afkj.feed.nodes import Text
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.render import Renderer, value_of
from gamelode.afkj.feed.template import Template, is_number, without_markup
from gamelode.afkj.gates.findings import Config, Findings, listed
from gamelode.errors import did_you_mean

STAND_IN = "Not yet available."
"""The text of the override suggested for a blank."""

_TERM_VALUES = ("1", "2")


def check_blanks(outline: Outline, catalog: Catalog, findings: Findings) -> None:
    """M3 and M6."""
    blank: dict[tuple[str, str | None, bool], list[Text]] = defaultdict(list)
    borrowed: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for text in outline.texts:
        if text.need == "optional" or not (lacking := catalog.lacking(text)):
            continue
        wording = catalog.find(text, lacking[0])
        if text.need == "term" and not catalog.has_any(text.key):
            continue  # M8 has it
        if wording is None:
            blank[text.subject, text.key, text.place == AWAKENING_LV2].append(text)
        else:
            borrowed[text.subject, ", ".join(lacking), wording.language].append(text.place)

    for (subject, key, awakening), texts in blank.items():
        message = f"{_places(texts)}: no text in any language" + (f" (key {key})." if key else ".")
        if awakening:
            fix = "Leave that level out until the game has its text."
            findings.error("M6", subject, message, fix, {"awakeningLv2Blocklist": [subject]})
        elif texts[0].need == "wanted":
            findings.warn("M3", subject, message, "It is left out. A text override can supply it.")
        elif key:
            fix = "Supply the text yourself" + (
                ", or hold the hero back." if subject in outline.kits else "."
            )
            findings.error("M3", subject, message, fix, _overrides(catalog, key, {"en": STAND_IN}))
        elif subject in outline.kits:
            findings.error("M3", subject, message, "Hold the hero back.", {"holdBackHeroes": [subject]})
        else:
            findings.error("M3", subject, message, "The table names no text. Wait for the game to fix it.")

    for (subject, languages, used), places in borrowed.items():
        stand_in = {"en": "English", SOURCE: "The Chinese source"}.get(used, f"The {used} text")
        message = f"{listed(places)}: blank in {languages}. {stand_in} is used."
        findings.warn("M3", subject, message, "A text override can supply a translation.")

    for text in outline.withheld:
        if catalog.has_any(text.key):
            message = "The blocklist leaves out an Awakening Lv2 that has text."
            findings.warn(
                "M6", text.subject, message, "To publish it, take the hero off awakeningLv2Blocklist."
            )


def check_markup(
    outline: Outline, catalog: Catalog, renderers: Sequence[Renderer], findings: Findings
) -> None:
    """M2 and M5."""
    faults: dict[tuple[str, str, str, str], dict[str, list[Text]]] = defaultdict(lambda: defaultdict(list))
    for renderer in renderers:
        for text in outline.texts:
            if text.key and (wording := catalog.find(text, renderer.language)):
                template = renderer.template(wording.text, linked=text.linked)
                for kind, name in _faults(text, template, outline):
                    faults[kind, name, text.subject, text.key][renderer.language].append(text)

    for (kind, name, subject, key), by_language in faults.items():
        texts = [text for some in by_language.values() for text in some]
        where = f"{_places(texts)}, in {', '.join(by_language)} (key {key})"
        if kind == "stray":
            message = f"{where}: a stray brace or [/] is published as it stands."
            findings.warn(
                "M2", subject, message, "It is the game's own slip. A text override can correct it."
            )
            continue
        mended = {
            code: without_markup(wording.text, name)
            for code in by_language
            if (wording := catalog.find(texts[0], code))
        }
        config = _overrides(catalog, key, mended)
        if kind == "keyword":
            message = f"{where}: the keyword [{name}] has no SkillKeywords row."
            hint = did_you_mean(name, outline.keywords or ())
            findings.error(
                "M5", subject, message, f"{hint} These overrides keep only its label.".strip(), config
            )
        else:
            message = (
                f"{where}: the placeholder {{{name}}} names no number in {texts[0].values or 'any row'}."
            )
            fix = f"{_nearest_column(name, texts[0])} Correct the text: these overrides have ? in its place."
            findings.error("M2", subject, message, fix.strip(), config)


def check_overrides(outline: Outline, catalog: Catalog, findings: Findings) -> None:
    """C2."""
    used = {text.key for text in (*outline.texts, *outline.withheld)}
    for (code, key), override in catalog.overrides.items():
        if code not in catalog.game:
            message = f"The override of {key} is for {code}, which is not published."
            findings.warn("C2", "textOverrides", message, "Correct its language, or remove it.")
        elif key not in used:
            message = f"The feed no longer has the text {key}, so its {code} override does nothing."
            fix = (
                "A text gets a new key when the game rewords it. Check the new text, and remove the override."
            )
            findings.warn("C2", "textOverrides", message, fix)
        elif (now := catalog.game[code].get(key) or "") != (override.replaces or ""):
            message = f"The game has changed the {code} text {key} from {override.replaces!r} to {now!r}."
            fix = "The override still applies. Remove it, or record the new text in it."
            findings.warn(
                "C2", "textOverrides", message, fix, _overrides(catalog, key, {code: override.text})
            )


def _faults(text: Text, template: Template, outline: Outline) -> Iterator[tuple[str, str]]:
    for name in template.placeholders:
        if not (value_of(name, text.values) if text.values else text.need == "term" and name in _TERM_VALUES):
            yield "placeholder", name
    for keyword in template.keywords:
        if outline.keywords is not None and keyword not in outline.keywords:
            yield "keyword", keyword
    if template.stray:
        yield "stray", ""


def _places(texts: list[Text]) -> str:
    return listed(text.place for text in texts)


def _nearest_column(placeholder: str, text: Text) -> str:
    cells = text.values.cells if text.values else {}
    return did_you_mean(placeholder.removesuffix("%"), filter(lambda name: is_number(cells[name]), cells))


def _overrides(catalog: Catalog, key: str, texts: dict[str, str]) -> Config:
    return {
        "textOverrides": [
            {"language": code, "key": key, "replaces": catalog.game[code].get(key), "text": text}
            for code, text in texts.items()
        ]
    }
