"""The gates on the game's markup: placeholders and keywords.

A fault in a text that many levels or languages share is one finding.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gamelode.afkj.feed.nodes import Text
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.render import Renderer
from gamelode.afkj.feed.translations import Translations
from gamelode.afkj.gates.text import overrides
from gamelode.afkj.rules.findings import Findings, listed
from gamelode.afkj.rules.tables import is_number
from gamelode.afkj.rules.template import Template, without_markup
from gamelode.errors import did_you_mean

_TERM_VALUES = ("1", "2")


def check_markup(
    outline: Outline, translations: Translations, renderers: Sequence[Renderer], findings: Findings
) -> None:
    """M2 and M5, once the renderers have worded every text."""
    faults: dict[tuple[str, str, str, str], dict[str, list[Text]]] = defaultdict(lambda: defaultdict(list))
    unknown: dict[str, set[str]] = defaultdict(set)
    for renderer in renderers:
        for text, template in renderer.doubtful.items():
            for kind, name in _faults(text, template, outline):
                faults[kind, name, text.subject, str(text.key)][renderer.language].append(text)
                unknown[str(text.key)].add(name)

    for (kind, name, subject, key), by_language in faults.items():
        texts = [text for some in by_language.values() for text in some]
        where = f"{listed(text.place for text in texts)}, in {', '.join(by_language)} (key {key})"
        if kind == "stray":
            message = f"{where}: a stray brace or [/] is published as it stands."
            findings.warn(
                "M2", subject, message, "It is the game's own slip. A text override can correct it."
            )
            continue
        wordings = {code: translations.find(texts[0], code) for code in by_language}
        mended = {code: without_markup(found.text, unknown[key]) for code, found in wordings.items() if found}
        if kind == "keyword":
            code, problem = "M5", f"the keyword [{name}] has no SkillKeywords row"
            fix = f"{did_you_mean(name, outline.keywords or ())} These overrides keep only its label."
        else:
            row = texts[0].values.row if texts[0].values is not None else None
            code, problem = "M2", f"the placeholder {{{name}}} names no number in {row or 'any row'}"
            numbers = [column for column, cell in row.cells.items() if is_number(cell)] if row else []
            fix = f"{did_you_mean(name.removesuffix('%'), numbers)} These overrides have ? in its place."
        config = overrides(translations, key, mended)
        # Only the wiki has such templates: a boss's, or a summary. They are not worth all the rest.
        minor = all(text.need == "optional" and text.values is not None for text in texts)
        (findings.warn if minor else findings.error)(
            code, subject, f"{where}: {problem}.", fix.strip(), config, cause=name
        )


def _faults(text: Text, template: Template, outline: Outline) -> Iterator[tuple[str, str]]:
    for name in template.placeholders:
        if text.values is not None and name not in text.values.unresolved:
            continue
        if text.need != "term" or name not in _TERM_VALUES:
            yield "placeholder", name
    for keyword in template.keywords:
        if outline.keywords is not None and keyword not in outline.keywords:
            yield "keyword", keyword
    if template.stray:
        yield "stray", ""
