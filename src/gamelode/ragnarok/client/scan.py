"""The files of one layer of a client, each with its fingerprint."""

import io
import os
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from gamelode.errors import FormatError
from gamelode.ragnarok.client.entry import inflated_rgz
from gamelode.ragnarok.formats import grf, rgz, thor
from gamelode.ragnarok.formats.names import decode_name, repair_name, repair_together
from gamelode.ragnarok.formats.record import ArchiveRecord, Coding, check_limit
from gamelode.reading.files import File
from gamelode.reading.fingerprint import digest

MAX_ENTRY_BYTES = 200_000_000
"""An entry is unpacked in memory. The largest real ones, grounds and videos, have tens of megabytes."""
MAX_OVERLAP = 4
"""How many times an archive's entries may cover it, copies aside. In a sound one they do not overlap."""
MAX_TOTAL_BYTES = 100_000_000_000
"""Of one archive, unpacked. Entries may share their bytes, so a small archive could fill any disk."""

ScannedEntry = tuple[str, int, str, str, str, int, int, int, int, str]
"""An `Entry` without its path, as the plain tuple that the build's cache takes."""

_Span = tuple[int, int]
_NOWHERE = (0, 0)


def scan_archive(path: str, label: str, hashed: bool = True) -> list[ScannedEntry]:
    """Of two rows with one name, the earlier counts: a GRF's first, or the one that a patch applies last."""
    with open(path, "rb", buffering=1 << 18) as file:
        start = file.read(len(thor.SIGNATURE))
        if start.startswith(rgz.SIGNATURE):
            body = inflated_rgz(path, label)
            return _fingerprint(rgz.read_rgz(body, label)[::-1], io.BytesIO(body), path, label, hashed)
        records = thor.read_thor(file, label)[::-1] if start == thor.SIGNATURE else grf.read_grf(file, label)
        return _fingerprint(records, file, path, label, hashed)


def scan_loose(files: Sequence[File], prefix: str = "") -> list[ScannedEntry]:
    rows = []
    names = repair_together([repair_name(prefix + file.name) for file in files])
    for name, file in zip(names, files, strict=True):
        refusal = file.refusal or _oversize(file.size)
        size = 0 if refusal else file.size
        rows.append((name, file.size, file.digest, "", file.path, int(Coding.RAW), 0, size, size, refusal))
    return rows


def _fingerprint(
    records: Sequence[ArchiveRecord], file: BinaryIO, path: str, label: str, hashed: bool
) -> list[ScannedEntry]:
    length = file.seek(0, os.SEEK_END)
    refusals = [_refusal(record, length) for record in records]
    spans = [
        _NOWHERE if refusal or not size else (offset, stored)
        for (_, _, offset, stored, _, size), refusal in zip(records, refusals, strict=True)
    ]
    digests = _digest_spans(file, spans, length, label) if hashed else dict.fromkeys(spans, "")
    total = sum(record.size for record, refusal in zip(records, refusals, strict=True) if not refusal)
    check_limit(total, MAX_TOTAL_BYTES, "unpacked bytes", label)
    names = repair_together([decode_name(record[0]) or "%00" for record in records])
    return [
        (name, size, digests[span], label, path, int(coding), *span, packed, refusal)
        for name, (_, coding, _, _, packed, size), span, refusal in zip(
            names, records, spans, refusals, strict=True
        )
    ]


def _digest_spans(file: BinaryIO, spans: Iterable[_Span], length: int, label: str) -> dict[_Span, str]:
    """Each is read once, in the order they lie on disk: packers let equal files share their bytes."""
    digests = dict.fromkeys(sorted(spans), "")
    if sum(stored for _, stored in digests) > MAX_OVERLAP * length:
        raise FormatError(label, "its entries overlap many times over.")
    for offset, stored in digests:
        file.seek(offset)
        digests[offset, stored] = digest(file.read(stored))
    return digests


def _refusal(record: ArchiveRecord, length: int) -> str:
    _, coding, offset, stored, _, size = record
    if coding is Coding.PROTECTED:
        return "it is locked with the publisher's newer protection (flag 0x80), which is not public."
    if size and offset + stored > length:
        return f"it ends at byte {offset + stored:,}, but the archive has only {length:,}."
    return _oversize(max(size, stored)) if size else ""


def _oversize(size: int) -> str:
    return f"its {size:,} bytes are over the limit of {MAX_ENTRY_BYTES:,}." if size > MAX_ENTRY_BYTES else ""
