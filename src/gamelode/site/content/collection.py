"""A list of things, cut up so that a page loads only what it shows. static/data.js is the other half.

Each page of cards has a sieve: a Bloom filter of the runs of one to three letters in its text. A search
opens only the pages whose sieves hold every run of the query.
"""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gamelode.build.job import Job
from gamelode.site.content.scripts import write_script

_PAGE_SIZE = 200
_BUCKET_SIZE = 64
_PRIME = 10_007
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, slots=True)
class Card:
    """How a thing shows in a gallery, a search result or a link."""

    href: str | None
    title: str
    note: str = ""
    picture: str | None = None
    tag: str = ""
    """What the gallery can be narrowed by."""
    aliases: Sequence[str] = ()
    """Other text that finds it."""


def write_collection(
    job: Job, name: str, cards: Sequence[Card], details: Mapping[str, object] | None = None
) -> int:
    """Write the cards, and the details that `detail(name, key)` gives. Returns how many cards there are."""
    pages = [cards[start : start + _PAGE_SIZE] for start in range(0, len(cards), _PAGE_SIZE)]
    for number, page in enumerate(pages):
        write_script(job, f"lists/{name}/page-{number}", page)

    # Doubling moves the keys rarely, so a patch rewrites few of the files.
    buckets: list[dict[str, object]] = [
        {} for _ in range(1 << (len(details or ()) // _BUCKET_SIZE).bit_length())
    ]
    for key, detail in (details or {}).items():
        buckets[_hash(key) % len(buckets)][key] = detail
    for number, bucket in enumerate(buckets):
        write_script(job, f"lists/{name}/details-{number}", bucket)

    summaries = [{"sieve": _sieve(page), "tags": sorted({card.tag for card in page})} for page in pages]
    write_script(
        job, f"lists/{name}/index", {"count": len(cards), "pages": summaries, "buckets": len(buckets)}
    )
    return len(cards)


def _sieve(cards: Sequence[Card]) -> str:
    bits = bytearray(_PRIME // 8 + 1)
    for place in map(_hash, set(_runs(cards))):
        bits[place >> 3] |= 1 << (place & 7)
    return b64encode(bits).decode()


def _runs(cards: Sequence[Card]) -> Iterator[str]:
    text = " ".join(part for card in cards for part in (card.title, card.note, *card.aliases))
    for word in set(_fold(text).split()):
        yield from (word[start : start + length] for start in range(len(word)) for length in (1, 2, 3))
    # Whole names too, so that "Apple" comes before a thousand apple pies. Three marks make a false hit rare.
    names = (_fold(name) for card in cards for name in (card.title, card.note))
    yield from (name + mark for name in names for mark in ("\1", "\2\2", "\3\3\3"))


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).lower()


def _hash(text: str) -> int:
    return int.from_bytes(text.encode()) % _PRIME
