import pytest

from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj.content import made_up_game, skill


@pytest.fixture
def game():
    """Marigold's first ultimate has a text key to itself, so that a test can change that one level."""
    game = made_up_game(languages=("en", "zh", "fr", "cn"))
    ultimate = skill(game, 1, 11)
    said = {code: texts[text_key(ultimate["Description"])] for code, texts in game.text.items()}
    ultimate["Description"] = game.say(f"{ultimate['Description']}<key:own>", **said)
    return game
