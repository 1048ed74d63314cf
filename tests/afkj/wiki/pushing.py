"""A made-up game, its `out` and its wiki, for the push's tests."""

import shutil

from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.install import write_install
from tests.afkj.wiki.mediawiki import MediaWiki
from tests.forked import ForkedProject

CHECKPOINTS = "Module:Gamelode/checkpoints.json"


class Site:
    def __init__(self, folder):
        self.wiki = MediaWiki(folder / "wiki")
        self.project, self.folder = ForkedProject(folder / "project"), folder
        self.game = made_up_game(languages=["en"])
        for row in self.game.tables["Unit"].rows:
            row["Description"] = self.game.say(f"传记{row['ID']}", en=f"Life of {row['Name']}.")

    def build(self, **options):
        self.project.doit("wiki", source=write_install(self.game, self.folder / "game"), **options)

    def push(self, **options):
        """The run, and the bot's changes in it as title → summary."""
        before = len(self.wiki.changes())
        run = self.project.doit("wiki_push", **{"wiki": self.wiki.url, "apply": 1} | options)
        return run, dict(self.wiki.changes()[before:])

    def patch(self, hero, ratio):
        skill(self.game, hero, 11)["PlusRatio"] = ratio
        self.build()

    def replace(self, title, old, new):
        """As an editor."""
        text = self.wiki.text(title)
        assert old in text
        self.wiki.edit(title, text.replace(old, new, 1))

    def forget(self):
        """As on another machine."""
        shutil.rmtree(self.project.out / ".gamelode/pushed", ignore_errors=True)
