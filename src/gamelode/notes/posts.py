"""Patch notes for a wiki and for Discord."""

from collections.abc import Iterator

from gamelode.notes.changes import Notes
from gamelode.notes.layout import chapters, needs_sentence
from gamelode.notes.markdown import MOST_BYTES, markdown
from gamelode.notes.wikitext import escape

LONGEST_MESSAGE = 2_000
"""Discord's limit on `content`. It is counted here in UTF-16 units, the stricter reading."""
_NO_LINK_PREVIEWS = 4
"""The message flag SUPPRESS_EMBEDS."""


def wikitext(notes: Notes, *, sentences: bool) -> str:
    marks = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
    lines = [escape(f"Since {notes.since}: {notes.summary}.")]
    for chapter in chapters(notes, size=MOST_BYTES):
        lines += ["", f"== {escape(chapter.title)} =="]
        for change in chapter.lines:
            lines.append(f"* '''{escape(change.heading)}:''' {escape(change.summary)}")
            if needs_sentence(change, sentences):
                lines.append(
                    "*: " + "".join(marks[each.kind].format(escape(each.text)) for each in change.pieces)
                )
        lines += [f"* {chapter.more}"] if chapter.more else []
    return "\n".join([*lines, *(f"\n{escape(remark)}" for remark in notes.remarks), ""])


def discord_messages(notes: Notes, *, sentences: bool) -> list[dict[str, object]]:
    """The bodies to post to a webhook, in order. None can mention anyone, even if its text is pasted."""
    text = markdown(notes, sentences=sentences, pictures=False).replace("\\@", "@\u200b")
    messages = [""]
    for block in _blocks(text):
        if _length(messages[-1] + block) > LONGEST_MESSAGE:
            messages.append("")
        messages[-1] += block
    return [
        {"content": message.strip(), "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        for message in messages
        if message.strip()
    ]


def _blocks(text: str) -> Iterator[str]:
    """Lines that fit a message, each heading with the line after it."""
    heading = ""
    for line in filter(None, text.split("\n")):
        if line.startswith("## "):
            heading = f"{line}\n"
            continue
        rest, heading = heading + line.lstrip(), ""
        while _length(rest) >= LONGEST_MESSAGE:
            most = rest[: LONGEST_MESSAGE // 2].rstrip("\\") or rest[:2]  # an escape stays whole
            end = most.rfind(" ") + 1 or len(most)
            yield rest[:end]
            rest = rest[end:]
        yield f"{rest}\n"


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
