"""Finding the scripts that provide a global without compiling them all. A build scans each once instead."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial

from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.entry import Entry, read_entries
from gamelode.ragnarok.lua.compiler import MAX_SCRIPT_BYTES, compile_entry
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.precedence import is_named
from gamelode.ragnarok.tables.providers import Providers, provides


class SearchedProviders(Providers):
    """As text or as bytecode, a script can set or extend only a global whose name it spells."""

    def __init__(
        self, scripts: Sequence[Entry], choices: Choices, usual: Mapping[str, str], item_info: str | None
    ) -> None:
        super().__init__({}, {}, frozenset(it.name for it in scripts if choices.prefers(it.name)))
        self._scripts, self._choices, self._usual, self._item_info = scripts, choices, usual, item_info
        self.compile = cache(compile_entry)
        """For the loader too, since most of the scripts that are scanned are then run."""
        self._provides = cache(partial(provides, compile=self.compile))
        self._searched: set[str] = set()

    def setting(self, name: str) -> list[str]:
        self._search(name)
        return super().setting(name)

    def extending(self, name: str) -> list[str]:
        self._search(name)
        return super().extending(name)

    def _search(self, name: str) -> None:
        if name in self._searched:
            return
        self._searched.add(name)
        raw = name.encode()
        word = re.compile(rb"%s(?<!\w%s)(?!\w)" % ((re.escape(raw),) * 2))
        usual = self._usual.get(name, "")
        scans = {
            script.name: self._provides(script)
            for script, content in self._contents.items()
            if ((start := content.find(raw)) >= 0 and word.search(content, start))
            or is_named(script.name, usual)
        }
        found = Providers.of(scans, self._choices, self._usual, self._item_info)
        self.setters[name], self.extenders[name] = found.setting(name), found.extending(name)

    @cached_property
    def _contents(self) -> dict[Entry, bytes]:
        contents = dict(read_entries(it for it in self._scripts if it.size <= MAX_SCRIPT_BYTES))
        read = {it: bytes(data) for it, data in contents.items() if not isinstance(data, GamelodeError)}
        return {script: read.get(script, b"") for script in self._scripts}
