"""Runs the feed's own tasks on a made-up game, with a dict in place of the out folder."""

from dataclasses import dataclass, field
from pathlib import Path

import orjson

from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.formats.table import Table
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.publishing import actions
from gamelode.demo.afkj.content import skill


@dataclass
class Attempt:
    """Stands in for the tasks' `Job`, and then holds what they made."""

    out: Path
    files: dict = field(default_factory=dict)
    api: dict = field(default_factory=dict)

    def read(self, target):
        return self.files.get(target)

    def stream(self, target):
        """In blocks so small that they end at every kind of place."""
        data = self.files.get(target, b"")
        return (data[start : start + 61] for start in range(0, len(data), 61))

    def write(self, target, data):
        self.files[target] = data

    def write_json(self, target, value):
        self.write(target, orjson.dumps(value))

    def publish(self, folder, files, earlier):
        self.api = {name: orjson.loads(data) for name, data in files.items()}
        self.files |= {f"{folder}/{name}": data for name, data in files.items()}

    def fail(self, error):
        pass

    @property
    def report(self):
        return orjson.loads(self.files["build/report.json"])

    def found(self, severity):
        """The (code, subject) of each finding of that severity."""
        return [
            (each["code"], each["subject"])
            for each in self.report["findings"]
            if each["severity"] == severity
        ]

    def finding(self, code):
        [finding] = [each for each in self.report["findings"] if each["code"] == code]
        return finding

    def heroes(self, language="en"):
        return self.api[f"{language}/skills.json"]["heroes"]

    def text(self, language="en", hero="marigold", slot="ultimate", level=1):
        return self.heroes(language)[hero]["skills"][slot]["levels"][level - 1]["description"]


def attempt(game, dropped=(), **config) -> Attempt:
    job = Attempt(Path(__file__).parent / "no such folder")
    for name, table in game.tables.items():
        rows = (
            {column: row.get(column, default) for column, default in table.defaults.items()}
            for row in table.rows
        )
        job.write(
            f"raw/tables/{name}.json", Table.keyed(table.defaults, (), table.keys, rows, name).to_json()
        )
    index = ({"ID": caster, "Partition": suffix} for caster, suffix in game.skill_index().items())
    job.write("raw/tables/SkillIndex.json", Table.keyed(("ID", "Partition"), (), ["ID"], index, "").to_json())
    for code, texts in game.text.items():
        job.write_json(f"raw/locales/{code}.json", texts)

    wanted = {"en", *config.get("languages", game.text)} - {"cn"}
    inputs = Inputs(config, sorted(wanted & game.text.keys()), dropped=list(dropped))
    actions.write_roster(inputs, job)
    actions.write_keys(inputs, job)
    for code in inputs.languages:
        actions.pick_text(code, job)
    actions.publish_feed(inputs, job)
    actions.write_report(config, game.version, game.build, job)
    return job


def reword(game, row=None, column="Description", **texts):
    """Change a cell's text in some languages, None removing it. By default, Marigold's first ultimate."""
    key = text_key((row or skill(game, 1, 11))[column])
    for code, text in texts.items():
        game.text[code][key] = text
        if text is None:
            del game.text[code][key]
    return key


def blank(game, row=None, column="Description"):
    return reword(game, row, column, **dict.fromkeys(game.text, ""))


def rename(game, table, old, new):
    """Rename a column of every table whose name starts so."""
    for name, each in game.tables.items():
        if name == table or name.startswith(f"{table}/"):
            each.defaults = {new if column == old else column: cell for column, cell in each.defaults.items()}
            for row in each.rows:
                if old in row:
                    row[new] = row.pop(old)
