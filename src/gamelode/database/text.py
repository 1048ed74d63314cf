"""The game's text in every language, and its full-text index."""

import re
from collections.abc import Sequence

from gamelode.afkj.formats.text import LANGUAGES
from gamelode.built.outputs import read_json
from gamelode.database.connection import create_tables, insert, new_database
from gamelode.engine.job import Job

LONGEST_WORD = 4
"""Characters of Chinese or Japanese that can be searched for as one word. Each adds as much to the index."""

_HAN, _HIRAGANA, _KATAKANA = (
    "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff",
    "\u3041-\u3096",
    "\u30a1-\u30fa\u30fc",
)
_UNSPACED = re.compile(f"[{_HAN}{_HIRAGANA}{_KATAKANA}]+")
_WINDOWS = [re.compile(f"(?=([^ ]{{{length}}}))") for length in range(2, LONGEST_WORD + 1)]
_LOANWORD = re.compile(f"[{_KATAKANA}]{{{LONGEST_WORD + 1},}}|[A-Za-z0-9]+")


def write_text(languages: Sequence[str], target: str, job: Job) -> None:
    with new_database(job, target) as database:
        create_tables(database, "text")
        database.create_function("searchable", 1, searchable)
        insert(database, "text_language", ({"code": code, "name": LANGUAGES.get(code)} for code in languages))
        for code in languages:
            texts = read_json(job, f"raw/locales/{code}.json").items()
            database.executemany(
                "INSERT INTO text (language, key, text) VALUES (?, ?, ?)", ((code, *pair) for pair in texts)
            )
            del texts  # or two languages would be in memory at once
        database.execute("INSERT INTO text_fts (rowid, text) SELECT id, searchable(text) FROM text")
        database.execute("CREATE UNIQUE INDEX text_by_key ON text (key, language)")


def searchable(text: str) -> str:
    """The text, and after it every word that its Chinese and Japanese could hold.

    SQLite's own tokenizers cannot do this: one takes a whole clause for a word, and the other finds
    nothing shorter than three characters. With a tokenizer of ours, no other program could search.
    """
    if not (runs := " ".join(_UNSPACED.findall(text))):
        return text
    windows = (" ".join(window.findall(runs)) for window in _WINDOWS)
    return " ".join((text, *_LOANWORD.findall(text), *runs, *windows))
