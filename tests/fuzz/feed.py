"""The parser of the game's text templates."""

from gamelode.afkj.rules.template import is_blank, parse, source_wording
from gamelode.demo.afkj import wording


def template(data):
    text = data.decode(errors="replace")
    parsed = parse(text, wording.KEYWORDS)
    assert (parsed.form % (("\0",) * len(parsed.placeholders))).count("\0") >= len(parsed.placeholders)
    assert not is_blank(source_wording(text) or "key")


def seeds():
    marked = '<color=#f00>（不用翻译）</color><sprite name="a"><key:b>'
    return [text.encode() for text in (*wording.SKILLS[0].split("|"), marked)]


TARGETS = {"template": (template, seeds)}
