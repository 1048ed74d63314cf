"""The client's strings as text. One record mixes file names, always Korean, with text to be shown."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from gamelode.ragnarok.formats.code_pages import FileText
from gamelode.ragnarok.formats.names import decode_name
from gamelode.ragnarok.tables.remarks import Remark

T = TypeVar("T")

_RESOURCE_FIELD = re.compile(
    rb"(?:Acc|Robe|Job|Weapon|Shield|Pet|PetIllust|PetAccAct)NameTable(?:_Eng)?(?:_CLS)?"
    rb"|Req(?:Acc|RobSpr|Job|Weapon|Shield)Name\w*|PC(?:Paths|Hands|Pals|Imfs)|ReqPC(?:Path|HandPath|Pal|Imf)"
    rb"|\w*(?:resource(?:file)?name|bmp)|texture",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(rb"\.(?:act|bmp|gat|gnd|gr2|jpg|pal|png|rsm2?|rsw|spr|str|tga|wav)\Z", re.IGNORECASE)


def global_name(name: bytes) -> str:
    return name.decode("ascii", "backslashreplace")


class Memo(dict[bytes, T], Generic[T]):
    """A function of strings, called by subscript. Tables repeat their strings a great deal."""

    def __init__(self, compute: Callable[[bytes], T]) -> None:
        self._compute = compute

    def __missing__(self, raw: bytes) -> T:
        value = self[raw] = self._compute(raw)
        return value


class Decoder:
    """Reads each string as the file that it came from. The arguments are as for `FileText`."""

    def __init__(self, given: str | None = None, stated: Sequence[str] = ()) -> None:
        self._given, self._stated = given, stated
        self._origins: dict[bytes, FileText] = {}
        self._names: dict[FileText, str] = {}
        self._largest: tuple[int, FileText | None] = (0, None)
        self._undecodable: defaultdict[FileText, Counter[str]] = defaultdict(Counter)
        """By code page. It has every file that has given text."""
        self.display = Memo(self._display)
        self.files = Memo(_file_name)
        self.under = Memo(lambda field: self.files if _RESOURCE_FIELD.fullmatch(field) else self.display)
        """How to read a string, by the nearest name above it: its key, its list's key, or its global."""

    def file_text(self, strings: Sequence[bytes]) -> FileText:
        return FileText(strings, self._given, self._stated)

    def meet(self, name: str, constants: Iterable[object]) -> None:
        """Take note of the strings of one file, before any of them is decoded."""
        strings = dict.fromkeys(raw for raw in constants if type(raw) is bytes and not raw.isascii())
        file = self.file_text([*strings])
        self._names[file] = name
        self._origins.update(dict.fromkeys(strings, file))
        if len(strings) > self._largest[0]:
            self._largest = len(strings), file

    def remarks(self) -> list[Remark]:
        """What each file was read as, and how many of its different strings could not be."""
        remarks = []
        for file, counts in self._undecodable.items():
            if name := self._names.get(file):
                remarks.append(Remark("code page", f"{name}: {file.describe()}"))
                for code_page, count in sorted(counts.items()):
                    strings = "1 string is" if count == 1 else f"{count:,} strings are"
                    remarks.append(Remark("encoding", f"{name}: {strings} not valid {code_page}.", count))
        return remarks

    def _display(self, raw: bytes) -> str:
        if raw.isascii():
            return raw.decode()
        if _FILE_NAME.search(raw[-5:]):
            return _file_name(raw)
        # A string that a script has put together is most likely from the file with the most text.
        file = self._origins.get(raw) or self._largest[1] or self.file_text([raw])
        text, counts = file.decode(raw), self._undecodable[file]
        if text is None or "\ufffd" in text:
            counts[file.code_page_of(raw)] += 1
        return text or raw.decode(file.code_page.name, "replace")


def _file_name(raw: bytes) -> str:
    return "\\".join(map(decode_name, raw.split(b"\\")))
