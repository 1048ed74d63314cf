"""How a table cell names a text, and which languages the game has."""

import xxhash

LANGUAGES = {
    "cn": "the Chinese source text",
    "en": "English",
    "fr": "French",
    "ge": "German",
    "id": "Indonesian",
    "it": "Italian",
    "jp": "Japanese",
    "kr": "Korean",
    "pl": "Polish",
    "po": "Portuguese",
    "ru": "Russian",
    "sp": "Spanish",
    "th": "Thai",
    "tr": "Turkish",
    "tw": "Traditional Chinese",
    "vn": "Vietnamese",
    "zh": "Simplified Chinese",
}
"""By the game's own codes. This only tells what a source lacks: any language found is read."""


def is_key(cell: str) -> bool:
    """Whether the cell holds a key itself, in place of the Chinese wording."""
    return cell.isascii() and cell.isdigit()


def text_key(cell: str) -> str:
    """The decimal key under which every language files the text that `cell` names."""
    return cell if is_key(cell) else str(xxhash.xxh64_intdigest(cell.encode()))
