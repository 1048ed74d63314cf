"""Two out folders' raw tables compared by row and column, and their text by key."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import filterfalse

import orjson

from gamelode.afkj.notes.patch import cells, whole_row
from gamelode.afkj.notes.raw_withheld import RawWithheld
from gamelode.afkj.notes.rows import Difference, compare_rows, whole_tables
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.wording import Wording
from gamelode.kinds.kind import counted
from gamelode.notes.changes import Change, Comparison, Verb, paired, whole
from gamelode.notes.edits import edited

_SERVERS = "ParamServerControl"
_WHERE_ROWS_ARE = [["ID", "Partition"], ["Family", "ID", "Partition"]]
_LOOK_UP = ["Field", "Value", "Rows"]


def compare_tables(
    old: Side,
    new: Side,
    known: Mapping[str, Difference],
    wanted: Callable[[str], bool],
    withheld: RawWithheld,
    language: str,
) -> Comparison:
    """`known` are the tables that have been compared already."""
    found = Comparison(subjects={"table": "tables"})
    before, after = set(old.names("tables")), set(new.names("tables"))
    if bool(before) != bool(after):
        return Comparison(remarks=["Only one side has raw/tables, so it was not compared."])
    wordings = Wording((old, new), language), Wording((new,), language)
    every, unbuilt, details, indexes = whole_tables(before | after), [], list[Change](), 0
    for table_name, names in every.items():
        if not wanted(table_name):
            continue
        had, has = not before.isdisjoint(names), not after.isdisjoint(names)
        lacking = [side for side, own in ((old, before), (new, after)) if not own.issuperset(names)]
        if table_name not in known and any(side.is_partial("tables") for side in lacking):
            unbuilt.append(table_name)
            continue
        difference = known[table_name] if table_name in known else compare_rows(old, new, names)
        counts, fields = difference.counts(), _fields(old, new, table_name, names)
        if fields not in _WHERE_ROWS_ARE:
            found.tables[table_name] = counts
        if fields == _LOOK_UP or fields in _WHERE_ROWS_ARE:
            indexes += bool(withheld.public(table_name, difference).counts())
        elif had != has:
            found.changes.append(whole("table", table_name, table_name, "added" if has else "removed"))
        else:
            public = withheld.public(table_name, difference)
            found.changes += _overview(table_name, public)
            is_twin = table_name.removesuffix("_official").removesuffix(" (unsplit)") in every.keys() - {
                table_name
            }
            if not is_twin and not table_name.startswith(_SERVERS):
                shown = {f"row {key}" for key in (*public.added, *public.removed, *public.changed)}
                rows = _rows(table_name, difference, *wordings)
                details += (row if row.part in shown else row.but(unreleased=True) for row in rows)
    found.changes += details
    if indexes:
        found.remarks.append(
            f"Index tables that changed, which the game derives from the others: {indexes:,}."
        )
    found.remarks += _unbuilt("tables", unbuilt)
    return found


def compare_texts(old: Side, new: Side, told: Container[str], withheld: RawWithheld) -> Comparison:
    """`told` are the languages whose coming or going is in the notes already."""
    found = Comparison(subjects={"language": "languages", "text": "texts"})
    before, after = old.names("locales"), new.names("locales")
    if bool(before) != bool(after):
        return Comparison(remarks=["Only one side has raw/locales, so it was not compared."])
    secret = withheld.text_keys()
    for side in (old, new):
        side.texts.cache_clear()  # or two languages would be in memory at once
    unbuilt = []
    for code in sorted({*before, *after}, key=lambda code: (code != "en", code)):
        if code in before and code in after:
            named = withheld.named_in(code)
            for change in _texts(code, *_differing_texts(old, new, code)):
                is_secret = change.id in secret or named.is_named_in(f"{change.before} {change.after}")
                found.changes.append(change.but(unreleased=True) if is_secret else change)
        elif (new if code in before else old).is_partial("locales"):
            unbuilt.append(code)
        elif code not in told:
            found.changes.append(whole("language", code, code, "removed" if code in before else "added"))
    found.remarks += _unbuilt("locales", unbuilt)
    return found


def _fields(old: Side, new: Side, table_name: str, names: Sequence[str]) -> list[str]:
    """Of what may be an index. Some ordinary tables are named like one."""
    index = (new.tables.peek(names[0]) or old.tables.peek(names[0])) if "Index" in table_name else None
    return list(index.fields) if index else []


def _unbuilt(stage: str, names: list[str]) -> list[str]:
    some = ", ".join(names[:10]) + ", …" * (len(names) > 10)
    remark = f"Only one side has these {stage} ({len(names):,}), and the other built just a part: {some}"
    return [remark] if names else []


def _overview(table_name: str, difference: Difference) -> Iterator[Change]:
    table = Change("table", table_name, table_name, "changed", "")
    if counts := difference.counts():
        phrases = (f"{counted(count, 'row')} {verb}" for verb, count in asdict(counts).items() if count)
        yield table.but(summary=", ".join(phrases))
    sides: list[tuple[Verb, str, list[str]]] = [
        ("added", "new", difference.new_columns),
        ("removed", "removed", difference.lost_columns),
    ]
    for verb, word, columns in sides:
        if columns:
            yield table.but(kind=verb, part="columns", summary=f"{word}: {', '.join(columns)}")


def _rows(table_name: str, difference: Difference, was: Wording, now: Wording) -> Iterator[Change]:
    def row(key: str, name: str, verb: Verb, summary: str) -> Change:
        return Change("table", table_name, table_name, verb, summary, f"row {key}", title=name)

    for key, edit in difference.changed.items():
        about = row(key, now.name(edit.now), "changed", "")
        for column in edit.columns:
            before, after = edit.was[column], edit.now[column]
            words = was.cell(before), now.cell(after)
            change = edited(about, *(words if words[0] != words[1] else (before, after)), column)
            yield change.but(before=before, after=after, cells=cells(table_name, column, {key: edit}))
    for key, cells_now in difference.added.items():
        change = row(key, now.name(cells_now), "added", "new")
        yield change.but(after=cells_now, cells=[whole_row(table_name, key, "added")])
    for key, cells_then in difference.removed.items():
        change = row(key, was.name(cells_then), "removed", "removed")
        yield change.but(before=cells_then, cells=[whole_row(table_name, key, "removed")])


def _differing_texts(old: Side, new: Side, code: str) -> list[dict[str, str]]:
    """Of each side. Parsing only these, among 300,000, saves a third of the time."""
    files = [(side.read(code, "locales") or b"").strip() for side in (old, new)]
    if all(data.startswith(b'{"') and data.endswith(b'"}') for data in files):
        was, now = (data[2:-2].split(b'","') for data in files)
        parts = [[*filterfalse(set(other).__contains__, own)] for own, other in ((was, now), (now, was))]
        with suppress(orjson.JSONDecodeError):  # the cut fell within a text
            return [orjson.loads(b'{"%b"}' % b'","'.join(part)) if part else {} for part in parts]
    return [side.read_texts(code) for side in (old, new)]


def _texts(code: str, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Change]:
    for key, was, now in paired(old, new):
        if was is None or now is None:
            verb: Verb = "removed" if now is None else "added"
            yield Change(
                "text", key, key, verb, f"{verb}: {was or now or ''}", language=code, before=was, after=now
            )
        else:
            yield edited(Change("text", key, key, "changed", "", language=code), was, now)
