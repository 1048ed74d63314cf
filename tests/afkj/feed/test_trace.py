import pytest

from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.publishing.trace import find_traces
from gamelode.errors import GamelodeError
from tests.afkj.feed.memory import attempt, reword


def trace(made, text=None, slug=None, language="en", **config):
    return find_traces(made.read, Inputs(config, ["en", "fr", "zh"]), language, text, slug)


def test_a_text_leads_to_its_row_template_key_and_columns(game):
    key = reword(game, en="Deals <ATK>{PlusRatio%} to a [weary]tired[/] foe.")
    made = attempt(game)
    [found] = trace(made, "75% to a TIRED  foe")
    assert (found.file, found.path[1:]) == (
        "en/skills.json",
        ("marigold", "skills", "ultimate", "levels", 0, "description"),
    )
    facts = dict(found.facts)
    assert facts.pop("text key").startswith(key)
    assert facts == {
        "from": "Skill/Skill_5 row [1,11], column Description",
        "template": '"Deals <ATK>{PlusRatio%} to a [weary]tired[/] foe."',
        "{PlusRatio%}": "75% from column PlusRatio, which holds 0.75",
    }
    assert trace(made, key) == [found]


def test_a_number_matches_whole(game):
    made = attempt(game)
    [found] = trace(made, "200", "Marigold")
    assert found.facts == [("from", "Unit row 1, column StartMP, which holds 200")]
    assert not any(each.value == 200 for each in trace(made, "20", "marigold"))


def test_it_tells_of_overrides_stand_ins_and_unpublished_text(game):
    key = reword(game, fr=None)
    overrides = [{"language": "en", "key": key, "replaces": "Old", "text": "Mine"}]
    [found] = trace(attempt(game), key, language="fr", textOverrides=overrides)
    assert [label for label, _ in found.facts][-3:] == ["stand-in", "override", "note"]


def test_a_misspelt_hero_is_refused(game):
    with pytest.raises(GamelodeError, match="Did you mean 'tess-tink'"):
        trace(attempt(game), slug="tes-tink")
