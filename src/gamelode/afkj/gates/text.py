"""The gates on blank texts, and on the overrides that can fill them."""

from collections import defaultdict

from gamelode.afkj.feed.heroes import AWAKENING_LV2
from gamelode.afkj.feed.nodes import Text
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.translations import SOURCE, Translations
from gamelode.afkj.rules.findings import Config, Findings, listed

STAND_IN = "Not yet available."
"""The text of the override suggested for a blank."""


def check_blanks(outline: Outline, translations: Translations, findings: Findings) -> None:
    """M3 and M6."""
    blank: dict[tuple[str, str | None, bool], list[Text]] = defaultdict(list)
    borrowed: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for text in outline.texts:
        if text.need == "optional" or not (lacking := translations.lacking(text)):
            continue
        wording = translations.find(text, lacking[0])
        if text.need == "term" and not translations.has_any(text.key):
            continue  # M8 has it
        if wording is None:
            blank[text.subject, text.key, text.place == AWAKENING_LV2].append(text)
        else:
            borrowed[text.subject, ", ".join(lacking), wording.language].append(text.place)

    for texts in blank.values():
        _report_blank(texts, texts[0].subject in outline.kits, translations, findings)

    for (subject, languages, used), places in borrowed.items():
        stand_in = {"en": "English", SOURCE: "The Chinese source"}.get(used, f"The {used} text")
        message = f"{listed(places)}: blank in {languages}. {stand_in} is used."
        findings.warn(
            "M3", subject, message, "A text override can supply a translation.", cause=f"{languages} {used}"
        )

    for text in outline.withheld:
        if translations.has_any(text.key):
            message = "The blocklist leaves out an Awakening Lv2 that has text."
            findings.warn(
                "M6", text.subject, message, "To publish it, take the hero off awakeningLv2Blocklist."
            )


def _report_blank(texts: list[Text], of_hero: bool, translations: Translations, findings: Findings) -> None:
    subject, key = texts[0].subject, texts[0].key
    message = f"{listed(text.place for text in texts)}: no text in any language (key {key or 'absent'})."
    if texts[0].place == AWAKENING_LV2:
        fix = "Leave that level out until the game has its text."
        findings.error("M6", subject, message, fix, {"awakeningLv2Blocklist": [subject]}, cause="blank")
    elif texts[0].need == "wanted":
        findings.warn("M3", subject, message, "It is left out. A text override can supply it.", cause="blank")
    elif key:
        fix = "Supply the text yourself, or hold the hero back." if of_hero else "Supply the text yourself."
        findings.error(
            "M3", subject, message, fix, overrides(translations, key, {"en": STAND_IN}), cause="blank"
        )
    elif of_hero:
        findings.error(
            "M3", subject, message, "Hold the hero back.", {"holdBackHeroes": [subject]}, cause="no key"
        )
    else:
        findings.error(
            "M3", subject, message, "The table names no text. Wait for the game to fix it.", cause="no key"
        )


def check_overrides(outline: Outline, translations: Translations, findings: Findings) -> None:
    """C2."""
    used = {text.key for text in (*outline.texts, *outline.withheld)}
    for (code, key), override in translations.overrides.items():
        if code not in translations.game:
            message = f"The override of {key} is for {code}, which is not published."
            findings.warn("C2", "textOverrides", message, "Correct its language, or remove it.")
        elif key not in used:
            message = f"The feed no longer has the text {key}, so its {code} override does nothing."
            fix = "A text gets a new key when the game rewords it. Check it, and remove the override."
            findings.warn("C2", "textOverrides", message, fix)
        elif (now := translations.game[code].get(key) or "") != (override.replaces or ""):
            message = f"The game has changed the {code} text {key} from {override.replaces!r} to {now!r}."
            fix = "The override still applies. Remove it, or record the new text in it."
            findings.warn(
                "C2", "textOverrides", message, fix, overrides(translations, key, {code: override.text})
            )


def overrides(translations: Translations, key: str, texts: dict[str, str]) -> Config:
    """The piece of `config.json` that gives a key these texts, by language."""
    return {
        "textOverrides": [
            {"language": code, "key": key, "replaces": translations.game[code].get(key), "text": text}
            for code, text in texts.items()
        ]
    }
