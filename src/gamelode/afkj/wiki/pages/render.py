"""A page's text, from its Jinja template. Whatever a template prints is escaped, unless it is `safe`."""

import traceback
import unicodedata
from collections.abc import Container, Iterable, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from types import BuiltinMethodType
from typing import Any

import jinja2
import orjson
from markupsafe import Markup

from gamelode.afkj.rules.facts import FACTS
from gamelode.afkj.rules.slots import ENEMY_LABELS
from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.pages import markup
from gamelode.afkj.wiki.pages.sources import source_name
from gamelode.errors import GamelodeError
from gamelode.kinds.kind import words
from gamelode.notes.wikitext import escape

TEMPLATES = {
    "heroes": "hero.wiki",
    "bosses": "boss.wiki",
    "skins": "skin.wiki",
    "events": "event.wiki",
    "artifacts": "artifact.wiki",
    "notes": "notes.wiki",
}

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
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
        key: None if _is_absent(key, value, files) else _with_files(value, files)
        for key, value in node.items()
    }


def _is_absent(key: str, value: object, files: Container[str]) -> bool:
    return key.endswith("File") and isinstance(value, str) and value not in files


def _blame(error: Exception, name: str) -> GamelodeError:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.endswith(".wiki")]
    where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else name
    problem = f"there is no template {error}" if isinstance(error, jinja2.TemplateNotFound) else str(error)
    return GamelodeError(f"{where}: {problem}", "Correct the template in your templates= folder.")


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A record's field wins over a method of its name. Jinja would give a method for `level.values`."""
        return (
            obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)
        )


@lru_cache(maxsize=1)
def _environment(templates: bytes) -> jinja2.Environment:
    sources = orjson.loads(templates)

    def load(name: str) -> tuple[str, str, None] | None:
        return (sources[source_name(name)], name, None) if source_name(name) in sources else None

    environment = _Environment(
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
        loader=jinja2.FunctionLoader(load),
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
        "weekday": _weekday,
        "percent": lambda share: f"{share * 100:.6g}%",
        "goods": _goods,
    }
    return environment


def _shown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    if isinstance(value, BuiltinMethodType):
        raise TypeError(f"there is no field {value.__name__!r} here")
    if isinstance(value, float):
        value = f"{value:.10g}"
    return Markup("" if value is None else escape(str(value).strip()))


@jinja2.pass_context
def _level_text(context: jinja2.runtime.Context, level: Mapping[str, Any]) -> Markup:
    return Markup(markup.level_wikitext(level, context["keywords"]))


def _minute(time: str | None, later: int = 0) -> str:
    """`2026-08-03 23:59`."""
    return f"{_later(time, later):%Y-%m-%d %H:%M}" if time else ""


def _weekday(time: str, later: int = 0) -> str:
    """`Friday 00:00`, in English whatever the machine's locale."""
    moment = _later(time, later)
    return f"{_WEEKDAYS[moment.weekday()]} {moment:%H:%M}"


def _later(time: str, minutes: int) -> datetime:
    return datetime.fromisoformat(time) + timedelta(minutes=minutes)


def _goods(listed: Iterable[Mapping[str, Any]]) -> str:
    """`Lamp Oil × 3, Lamp Coin × 1,500`."""
    return ", ".join(f"{each['name'] or 'Unnamed goods'} × {each['amount']:,}" for each in listed)
