"""What a character is and wears, in the ids that a server knows."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.jobs import shown_as

Gender = Literal["male", "female"]
T = TypeVar("T")

TURNS = ("straight", "right", "left")
"""In the order of an idle action's frames, as the character would call them."""
MAX_HEADGEARS = 20
"""The game has three places, and three more for costumes. A website's visitors may ask for thousands."""

_GENDERS = {"male": "male", "female": "female", "m": "male", "f": "female", "1": "male", "0": "female"}
_FLAGS = dict.fromkeys(("1", "true", "yes"), True) | dict.fromkeys(("0", "false", "no"), False)
_CHOICES: dict[str, Mapping[str, object]] = {
    "gender": _GENDERS,
    "headdir": {turn: turn for turn in TURNS} | {str(number): turn for number, turn in enumerate(TURNS)},
    "shadow": _FLAGS,
    "avatar": _FLAGS,
    "suit": _FLAGS,
}
_EQUIPMENT = ("headgears", "garment", "weapon", "shield", "head_top", "head_mid", "head_bottom")
_ITEM = re.compile(r"item *: *", re.IGNORECASE)
# How spreadsheets show whole numbers. "4.000" could be either of the first two, and is neither.
_DECIMAL = re.compile(r"(\d{1,10})(?:[.,]00?)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?![.,]000\Z)(?:[.,'\s]\d{3}){1,3}")
_EXPONENT = re.compile(r"\d(?:\.(\d{1,20}))?e\+?(0?\d)", re.IGNORECASE)
_NO_NAME = re.compile(r"item *:.*|[-+\d., ]+", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    """Equipment by its item id, and not its view id."""

    id: int

    def __str__(self) -> str:
        return f"item:{self.id}"


Equipment = int | Item | str
"""A view id, an item, or the name of a file. 0 is none."""


@dataclass(frozen=True)
class Look:
    job: int | None = None
    gender: Gender | None = None
    body: str = ""
    """A file, in place of the job's."""
    outfit: int = 0
    head: int | str | None = None
    """A server's hair style, or a file. With none, a job has style 1, and a body has no head."""
    headgears: tuple[Equipment, ...] = ()
    """Back to front."""
    garment: Equipment = 0
    weapon: Equipment = 0
    shield: Equipment = 0
    bodydye: int | str = 0
    hairdye: int | str = 0
    headdir: str | None = None
    """One of `TURNS`. With none, idle and sitting actions have all three."""
    shadow: bool = False
    avatar: bool = False
    """Only the head and its headgears are drawn."""
    suit: bool = False
    """A madogear is the suit, and not the robot."""

    @classmethod
    def of(cls, typed: Mapping[str, object], *, files: bool = True) -> "Look":
        """From values as they are typed. With a job, numbers are ids. Other text names a file, if `files`."""
        given = {key: value for key, value in typed.items() if _text(value)}
        by_id = "job" in given
        if not (by_id or "body" in given):
            raise GamelodeError("The job is missing.", "Give its id, such as 4008 for a Lord Knight.")
        if by_id and "gender" not in given:
            raise GamelodeError("The gender is missing.", "Give male or female.")

        def read(key: str, text: str) -> object:
            if key in _CHOICES:
                return _choice(key, text, _CHOICES[key])
            may_be_file = files and key not in ("job", "outfit") and not (by_id and _NO_NAME.fullmatch(text))
            return text if may_be_file or key == "body" else read_id(key, text)

        listed = _listed(given.pop("headgears", ()))
        if len(listed) > MAX_HEADGEARS:
            raise GamelodeError(
                f"{len(listed):,} headgears pass the limit of {MAX_HEADGEARS}.", "Give fewer."
            )
        headgears = (read("headgears", text) for text in listed)
        values: dict[str, Any] = {key: read(key, _text(value)) for key, value in given.items()}
        values["headgears"] = tuple(filter(None, headgears))
        if by_id:
            values["job"], values["outfit"] = shown_as(values["job"], values.get("outfit", 0))
        return cls(**values)


KEYS = tuple(field.name for field in fields(Look))


def read_id(key: str, text: str) -> int | Item:
    item = _ITEM.match(text) if key in _EQUIPMENT else None
    number = _whole(text[item.end() :] if item else text)
    if number is None:
        also = ", or item: and an item's id" if key in _EQUIPMENT else ""
        raise GamelodeError(f"{key} is {text[:60]!r}, which is no id.", f"Give a whole number{also}.")
    return Item(number) if item else number


def _whole(text: str) -> int | None:
    if match := _DECIMAL.fullmatch(text):
        return int(match[1])
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if (match := _EXPONENT.fullmatch(text)) and len(match[1] or "") >= int(match[2]):  # no digit was lost
        return int(float(text)) if float(text).is_integer() else None
    return None


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()


def _listed(value: object) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        value = re.split("[,;|]", _text(value))
    return [*filter(None, map(_text, value))]


def _choice(key: str, text: str, choices: Mapping[str, T]) -> T:
    if text.lower() not in choices:
        raise GamelodeError(
            f"{key} is {text[:60]!r}, which is not a choice.", f"Use one of: {', '.join(choices)}."
        )
    return choices[text.lower()]
