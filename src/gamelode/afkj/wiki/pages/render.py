"""A page's text, from its Jinja template. Whatever a template prints is escaped, unless it is `safe`."""

import traceback
import unicodedata
from collections.abc import Container, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import jinja2
import orjson
from markupsafe import Markup

from gamelode.afkj.rules.facts import FACTS
from gamelode.afkj.rules.slots import ENEMY_LABELS
from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.pages import markup
from gamelode.errors import GamelodeError
from gamelode.kinds.kind import words
from gamelode.notes.wikitext import escape

TEMPLATES = {
    "heroes": "hero.wiki",
    "bosses": "boss.wiki",
    "skins": "skin.wiki",
    "events": "event.wiki",
    "notes": "notes.wiki",
}

_NO_TIMER = 9999
_WHOLE_FIELD = 15
"""In tiles. No table says from which range the game calls a skill global; 20 is by far the commonest."""


def render(page: Page, context: dict[str, Any], templates: bytes, files: Container[str]) -> bytes:
    """`templates` is their sources by name, as JSON. `files` are the pictures that the source has."""
    context = _with_files(context, files)
    if page.kind == "data":
        if page.title.endswith("/glossary.json"):
            context = {keyword: markup.plain_text(tip) for keyword, tip in context.items()}
        return _saved(orjson.dumps(context, option=orjson.OPT_INDENT_2).decode())
    name = TEMPLATES[page.kind]
    try:
        return _saved(_environment(templates).get_template(name).render(context, title=page.title))
    except Exception as error:  # a user's template can raise any
        raise _blame(error, name) from None


def _saved(text: str) -> bytes:
    """As MediaWiki will store it, so that the two compare equal."""
    return f"{unicodedata.normalize('NFC', text).strip()}\n".encode()


def _with_files(node: Any, files: Container[str]) -> Any:
    if isinstance(node, list):
        return [_with_files(each, files) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: (value if value in files else None) if key.endswith("File") else _with_files(value, files)
        for key, value in node.items()
    }


def _blame(error: Exception, name: str) -> GamelodeError:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.endswith(".wiki")]
    where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else name
    problem = f"there is no template {error}" if isinstance(error, jinja2.TemplateNotFound) else str(error)
    return GamelodeError(f"{where}: {problem}", "Correct the template in your templates= folder.")


@lru_cache(maxsize=1)
def _environment(templates: bytes) -> jinja2.Environment:
    sources = orjson.loads(templates)
    environment = jinja2.Environment(
        # Jinja's own braces are wikitext's.
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        autoescape=True,  # which keeps what a macro returns from being escaped again
        finalize=_shown,
        loader=jinja2.FunctionLoader(lambda name: (sources[name], name, None) if name in sources else None),
    )
    environment.globals["enemy_labels"] = {str(slot): label for slot, label in ENEMY_LABELS.items()}
    environment.globals["hero_facts"] = {
        fact.name: Markup(words(fact.name).replace(" ", "_")) for fact in FACTS if fact.page != "custom"
    }
    environment.filters |= {
        "level_text": _level_text,
        "feed_text": lambda text: Markup(markup.wikitext(text)),
        "seconds": lambda value: "" if value >= _NO_TIMER else f"{value:g}s",
        "tiles": lambda value: "Global" if value and value >= _WHOLE_FIELD else value,
        "minute": _minute,
    }
    return environment


def _shown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    if isinstance(value, float):
        value = f"{value:.10g}"
    return Markup("" if value is None else escape(str(value).strip()))


@jinja2.pass_context
def _level_text(context: jinja2.runtime.Context, level: Mapping[str, Any]) -> Markup:
    return Markup(markup.level_wikitext(level, context["keywords"]))


def _minute(time: str | None, later: int = 0) -> str:
    """`2026-08-03 23:59`."""
    return f"{datetime.fromisoformat(time) + timedelta(minutes=later):%Y-%m-%d %H:%M}" if time else ""
