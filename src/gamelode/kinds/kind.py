"""One description of each kind of entity. The notes, site, database, schemas and counts follow from it.

A kind is a module that sets `KIND`, in its game's `kinds` package. Planning imports them.
"""

import pkgutil
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, dataclass_transform

from gamelode.errors import FormatError

Json = dict[str, Any]
Read = Callable[[str], Any]
"""Gives a parsed file by its path under `out`, or None."""
Flat = Iterable[tuple[tuple[str, str], Any]]
"""Values as the patch notes compare them, each under a part and a label: ("Ultimate Lv2", "cooldown")."""

LANGUAGE_CODE = re.compile(r"[\w-]+", re.ASCII)
"""A file manager's copy of a language, such as `en 2` or `en (1)`, is none."""


def words(key: str) -> str:
    """`attackRange` as "attack range"."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", key).lower()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def _camel(name: str) -> str:
    return re.sub(r"_(.?)", lambda match: match[1].upper(), name)


@dataclass_transform(eq_default=False)
class Entity:
    """A subclass is a dataclass that describes a record. Pydantic is loaded only for its JSON Schema."""

    __pydantic_config__: ClassVar[Json] = {
        "alias_generator": _camel,
        "validate_by_name": True,
        "extra": "forbid",
        "use_attribute_docstrings": True,
    }

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)  # every run would compile each further method, for each kind


@dataclass(frozen=True)
class Link:
    """A field holds the key of another kind's record, or a list of them. The site links both ways."""

    kind: str
    back: str
    """The heading on the other record's page."""
    key: str = ""
    """Where the field holds objects: their field with the key."""


@dataclass(frozen=True)
class Field:
    """How a field departs from the default, which is to be compared, shown and stored under its own name."""

    label: str = ""
    column: str | None = ""
    """None leaves it out of its kind's table."""
    link: Link | None = None
    text: bool = False
    """It differs by language."""
    searched: bool = False
    noted: bool = True
    flat: Callable[[Any], Flat] | None = None
    """Lays its value out for the patch notes."""


@dataclass(frozen=True)
class Kind:
    name: str
    """Its section of the site. No two kinds share one, even between the games."""
    subject: str
    """What one is called in the patch notes."""
    file: str
    """Under `out`. `{language}` stands for each language."""
    table: str
    record: type | str = ""
    """An `Entity`, or a pydantic model as "module:Name". With none, the file's schema is its writer's."""
    key: tuple[str, ...] = ("id",)
    """The fields that identify a record. Records that share them are numbered."""
    keyed: bool = False
    """The records are an object's values, and not a list. One that lacks its key field is given it."""
    within: str = ""
    """The field of the file that holds the records, if the file holds more."""
    file_model: str = ""
    """For the schema of a file that holds several kinds: its pydantic model, as "module:Name"."""
    beside: Mapping[str, str] = field(default_factory=dict)
    """Files laid out like `file` with more about each record, by the field under which it is joined."""
    fields: Mapping[str, Field] = field(default_factory=dict)
    title: Callable[[Json], object] = lambda record: record.get("name")
    note: Callable[[Json], object] | None = None
    """Under the title on the site. By default, the key."""
    shown: Callable[[Json], bool] = lambda record: True
    """False for a record that another kind tells of. The database still has it."""
    plural: str = ""
    label: str = ""
    """In the site's menu, if not the plural."""
    text_table: str = ""
    """If not `<table>_text`."""
    listed: bool = True
    """Whether the site has a section for it."""
    order: int = 50

    @property
    def many(self) -> str:
        return self.plural or f"{self.subject}s"

    @property
    def by_language(self) -> bool:
        return "{language}" in self.file

    def targets(self, language: str = "en") -> list[str]:
        return [file.format(language=language) for file in (self.file, *self.beside.values())]

    def languages(self, out: Path) -> list[str]:
        """Those in which it has been built."""
        depth = self.file.split("/").index("{language}")
        codes = (path.relative_to(out).parts[depth] for path in out.glob(self.file.format(language="*")))
        return sorted(filter(LANGUAGE_CODE.fullmatch, codes))

    def about(self, name: str) -> Field:
        return self.fields.get(name, _ORDINARY)

    def label_of(self, name: str) -> str:
        return self.about(name).label or words(name)

    def records(self, read: Read, language: str = "en") -> dict[str, Json] | None:
        """By key, or None if the file is not there."""
        target, *others = self.targets(language)
        records = self._records(read, target)
        for name, other in zip(self.beside, others, strict=True):
            if records and (more := self._records(read, other)):
                records = {key: record | {name: more.get(key)} for key, record in records.items()}
        return records

    def validate(self, row: Json) -> Json:
        """The row as it is written to the file. Raises pydantic's `ValidationError`."""
        checked: Json = self._validator.validate_python(row)
        return checked

    def schema(self) -> tuple[str, Any]:
        """The name of its file's schema, and the type of that file."""
        from pydantic import RootModel

        model: Any = self._model
        path = Path(self.file)
        name = f"{path.parts[0]}-{path.stem}"
        if self.file_model:
            return name, pkgutil.resolve_name(self.file_model)
        return name, RootModel[dict[str, model] if self.keyed else list[model]]  # type: ignore[misc]

    @property
    def _model(self) -> Any:
        return pkgutil.resolve_name(self.record) if isinstance(self.record, str) else self.record

    @cached_property
    def _validator(self) -> Any:
        from gamelode.kinds.validation import validator

        return validator(self.record)

    def _records(self, read: Read, target: str) -> dict[str, Json] | None:
        if (content := read(target)) is None:
            return None
        try:
            content = content[self.within] if self.within else content
            if self.keyed:
                return {key: {self.key[0]: key} | record for key, record in content.items()}
            records, seen = {}, Counter[str]()
            for record in content:
                key = "-".join(str(record[name]) for name in self.key)
                seen[key] += 1
                records[key if seen[key] == 1 else f"{key}~{seen[key]}"] = record
        except (KeyError, TypeError, AttributeError):
            raise FormatError(
                Path(target).name,
                f"it does not hold {self.many} as gamelode writes them.",
                hint="Build it again. If it is the baseline's, restore it or run `gamelode accept`.",
            ) from None
        return records


_ORDINARY = Field()


@cache
def modules(package: str) -> list[ModuleType]:
    """The modules of a game's `kinds` package, in the order that their kinds are shown."""
    names = (module.name for module in pkgutil.iter_modules(import_module(package).__path__))
    found = (import_module(f"{package}.{name}") for name in names if name.isidentifier())
    return sorted(found, key=lambda module: (module.KIND.order, module.KIND.name))


def discover(package: str, under: str = "") -> list[Kind]:
    """A game's kinds, or those whose files are `under` a folder of `out`."""
    return [module.KIND for module in modules(package) if module.KIND.file.startswith(under)]
