"""Patch notes for a wiki and for Discord."""

import re
from collections.abc import Iterator

from gamelode.notes.changes import Notes
from gamelode.notes.layout import BRIEF_BYTES, Line, chapters, closing, fitted, heading, opening
from gamelode.notes.markdown import markdown
from gamelode.notes.wikitext import escape

LONGEST_MESSAGE = 2_000
"""Discord's limit on `content`. It is counted here in UTF-16 units, the stricter reading."""
BRIEF_MESSAGES = 6
_STEP = 400
"""Bytes by which brief notes are cut further, until they fit so few messages."""
_NO_LINK_PREVIEWS = 4
"""The message flag SUPPRESS_EMBEDS."""


def wikitext(notes: Notes, *, sentences: bool) -> str:
    lines = [f"'''{escape(heading(notes))}'''", ""] if notes.title else []
    lines.append(escape(opening(notes)))
    for chapter in fitted(chapters(notes, sentences=sentences)):
        lines += ["", f"== {escape(chapter.title)} =="]
        lines += (text for line in chapter.lines for text in _wiki_item(line, "*"))
        lines += [f"* {chapter.more}"] if chapter.more else []
    return "\n".join([*lines, *(f"\n{escape(remark)}" for remark in closing(notes)), ""])


def _wiki_item(line: Line, bullets: str) -> Iterator[str]:
    marks = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
    unlinked = dict(line.links) if bullets == "*" else {}
    lead, text = _with_links(line.lead, unlinked), _with_links(line.text, unlinked)
    bold = "" if line.lead.startswith("“") else "'''"  # a thing with no name goes by a long quotation
    yield " ".join(filter(None, (bullets, lead and f"{bold}{lead}{':' * bool(text)}{bold}", text)))
    if line.pieces:
        yield f"{bullets}: " + "".join(marks[each.kind].format(escape(each.text)) for each in line.pieces)
    yield from (text for inner in line.under for text in _wiki_item(inner, f"{bullets}*"))


def _with_links(text: str, unlinked: dict[str, str]) -> str:
    """Each name is linked where it first stands, and is then taken out of `unlinked`."""
    if not unlinked:
        return escape(text)
    names = "|".join(map(re.escape, sorted(unlinked, key=len, reverse=True)))
    parts = []
    for odd, part in enumerate(re.split(rf"(?<!\w)({names})(?!\w)", text)):
        if odd % 2 and (page := unlinked.pop(part, None)):
            parts.append(f"[[{page}]]" if page == part else f"[[{page}|{escape(part)}]]")
        else:  # the space after a link starts no line, so it needs no escape
            parts.append(" " * part.startswith(" ") + escape(part.removeprefix(" ")))
    return "".join(parts)


def discord_messages(notes: Notes, *, sentences: bool) -> list[dict[str, object]]:
    """The bodies to post to a webhook, in order. None can mention anyone, even if its text is pasted."""
    for size in range(BRIEF_BYTES, BRIEF_BYTES // 2, -_STEP):
        messages = _messages(markdown(notes, sentences=sentences, pictures=False, brief_size=size))
        if len(messages) <= BRIEF_MESSAGES or not notes.brief:
            break
    else:  # the heroes' changes alone take more, so cutting the rest gains nothing
        messages = _messages(markdown(notes, sentences=sentences, pictures=False))
    return [
        {"content": message, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        for message in messages
    ]


def _messages(text: str) -> list[str]:
    messages = [""]
    for block in _blocks(text):
        if _length(messages[-1] + block) > LONGEST_MESSAGE:
            messages.append("")
        messages[-1] += block
    return [message.strip() for message in messages if message.strip()]


def _blocks(text: str) -> Iterator[str]:
    """Lines that fit a message, each heading or thing's name with the line after it."""
    above = ""
    for line in filter(None, text.split("\n")):
        if line.startswith(("## ", "- **")):
            above += f"{line}\n"
            continue
        # Discord nests lists, but knows a quotation only at the start of a line.
        rest, above = above + re.sub(r"^ +>", ">", line), ""
        while _length(rest) >= LONGEST_MESSAGE:
            most = rest[: LONGEST_MESSAGE // 2].rstrip("\\") or rest[:2]  # an escape stays whole
            end = most.rfind(" ") + 1 or len(most)
            yield rest[:end]
            rest = rest[end:]
        yield f"{rest}\n"


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
