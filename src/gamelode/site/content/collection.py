"""A list of things, cut up so that a page loads only what it shows. static/collection.js is the other half.

Each page of cards has two Bloom filters. A search opens only the pages whose `runs` hold every run of up to
three letters in the query, and first those whose `names` hold it whole: "Apple" before a thousand apple pies.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from gamelode.engine.job import Job
from gamelode.site.content.files import base64
from gamelode.site.content.scripts import read_script, write_script

_PAGE_SIZE = 200
_BUCKET_SIZE = 64
_PRIMES = (10_007, 9_973, 9_967)

# These are as in static/query.js.
_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile("[‘’ʼ`´]")
_WORD = re.compile(r"""[^\s/\\()\[\]#"“”„«»·,:_]+""")
_FOLDERS_OR_EXTENSION = re.compile(r"^.*[/\\]|\.[a-z][a-z0-9]{2,3}$", re.DOTALL)


@dataclass(slots=True)
class Card:
    """How a thing shows in a gallery, a search result or a link."""

    href: str
    title: str
    note: str = ""
    picture: str | None = None
    tag: str = ""
    """What the gallery can be narrowed by."""
    aliases: list[str] = field(default_factory=list)
    """Other text that finds it."""
    titles: dict[str, str] = field(default_factory=dict)
    """By language, where it is not `title`."""
    weight: int = 0
    """Of things with one name, a search lists the heaviest first."""
    namesake: bool = False
    """Of things that share a file, a search for the file lists this one first."""

    def link(self, note: str = "", query: str = "") -> "Card":
        """As it shows on another's page."""
        return Card(self.href + query, self.title, note or self.note, self.picture, titles=self.titles)


def write_collection(
    job: Job,
    name: str,
    cards: Sequence[Card],
    details: Mapping[str, object] | None = None,
    unpictured: Mapping[str, int] | None = None,
) -> int:
    """Write the cards, and the details that `detail(name, key)` gives. Returns how many cards there are."""
    if not cards:
        return 0
    pages = [cards[start : start + _PAGE_SIZE] for start in range(0, len(cards), _PAGE_SIZE)]
    for number, page in enumerate(pages):
        write_script(job, f"lists/{name}/page-{number}", page)

    # Doubling moves the keys rarely, so a patch rewrites few of the files.
    count = 1 << (len(details or ()) // _BUCKET_SIZE).bit_length()
    buckets: list[dict[str, object]] = [{} for _ in range(count)]
    for key, detail in (details or {}).items():
        buckets[int.from_bytes(_fold(key).encode()) % _PRIMES[0] % count][key] = detail
    for number, bucket in enumerate(buckets):
        write_script(job, f"lists/{name}/details-{number}", bucket)

    index = {"count": len(cards), "pages": list(map(_summary, pages)), "buckets": count}
    write_script(job, f"lists/{name}/keys", list(details or ()))
    write_script(job, f"lists/{name}/index", index | {"unpictured": unpictured or {}})
    return len(cards)


def listed_keys(job: Job, name: str) -> set[str]:
    """The keys of the things that have a page in a collection written earlier."""
    return set(read_script(job, f"lists/{name}/keys") or ())


def _summary(cards: Sequence[Card]) -> dict[str, object]:
    names = {name for card in cards for name in (card.title, card.note, *card.aliases, *card.titles.values())}
    folded = set(map(_fold, names))
    words = set(_WORD.findall(" ".join(folded)))
    longest = {word[at : at + 3] for word in words for at in range(len(word))}
    runs = longest | {run[:length] for run in longest for length in (1, 2)}
    stems = (" ".join(_WORD.findall(_FOLDERS_OR_EXTENSION.sub("", name.strip()))) for name in folded)
    tags = sorted({card.tag for card in cards})
    return {"runs": _sieve(runs, _PRIMES[:1]), "names": _sieve(stems, _PRIMES), "tags": tags}


def _sieve(texts: Iterable[str], primes: Sequence[int]) -> str:
    bits = bytearray(_PRIMES[0] // 8 + 1)
    numbers = [*map(int.from_bytes, map(str.encode, texts))]
    for place in {number % prime for prime in primes for number in numbers}:
        bits[place >> 3] |= 1 << (place & 7)
    return base64(bytes(bits))


def _fold(text: str) -> str:
    if text.isascii():
        return text.replace("`", "'").lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("'", text)))
    return unicodedata.normalize("NFC", bare).lower()
