"""A skill as the wiki has it: the feed's text, with the template and the values behind it."""

from dataclasses import dataclass, field
from typing import Any

from gamelode.afkj.feed.heroes import level_numbers
from gamelode.afkj.feed.nodes import StatSentence, Text, Tree, Values
from gamelode.afkj.feed.render import Renderer
from gamelode.afkj.rules.slots import Slot
from gamelode.afkj.rules.tables import Row, is_number
from gamelode.afkj.rules.template import Use, first_uses, plain


@dataclass(slots=True, eq=False)
class Behind(Text):
    """Stands for a description's template or, given its `row`, for the values that the template names."""

    row: Row | None = None
    scaling: Row | None = None
    known: dict[tuple[Use, ...], Tree] = field(default_factory=dict)
    """The values by how a template uses them, which is the same in most languages."""


class WikiRenderer(Renderer):
    def word(self, text: Text | StatSentence) -> Any:
        """A text that no language has is null."""
        if isinstance(text, Behind):
            template = self.wording(text)
            if text.row is None:
                return template
            if (uses := first_uses(template or "")) not in text.known:
                text.known[uses] = _values(uses, text.row, text.scaling)
            return text.known[uses]
        if isinstance(text, Text) and text.values is None:  # prose, where a brace is no placeholder
            return plain(self.wording(text) or "") or None
        return super().word(text) or None


def skill_entry(worded: Tree, rows: list[Row], slot: Slot, scaling: Row | None = None) -> Tree:
    """`worded` is the feed's entry for these rows."""
    first, name = rows[0], worded["name"]
    short = "SimpleDescription"
    place = name.place.replace("name", "summary")
    summary = Text(
        first.string(short), first.cell(short), name.subject, place, "optional", Values(first), True
    )
    levels = [
        _level(row, level["description"], slot, scaling)
        for row, level in zip(rows, worded["levels"], strict=True)
    ]
    return worded | {"icon": first.cell("Icon"), "summary": summary, "levels": levels}


def _level(row: Row, description: Text, slot: Slot, scaling: Row | None) -> Tree:
    same = (description.cell, description.origin, description.subject, description.place, description.need)
    return level_numbers(row) | {
        "unlock": {slot.unlock: row.cell(slot.unlock_column)},
        "template": Behind(*same, description.values),
        "description": description,
        "values": Behind(*same, description.values, row=row, scaling=scaling),
    }


def _values(uses: tuple[Use, ...], row: Row, scaling: Row | None) -> Tree:
    values = {}
    for column, percent, stat in uses:
        if is_number(value := row.get(column)):
            power = scaling.get(column) if scaling else None
            # A heal is often stored as negative damage, and its scaling with it.
            signed = (-power if value < 0 else power) if is_number(power) and power else None
            values[column] = {"value": abs(value), "percent": percent, "stat": stat, "power": signed}
    return values
