"""The diff gates look whenever there is a baseline, and say so when they cannot."""

import pytest

from gamelode.demo.afkj.dump import write_dump


def diff_gates(project):
    gates = project.json("build/report.json")["gates"]
    return {gate["code"]: gate["status"] for gate in gates if gate["code"].startswith("D")}


def test_going_back_a_real_build_warns_although_it_has_no_buffs(project, shared):
    project.configure(languages=["en"])
    project.doit("feed", "accept", source=shared / "afkj/builds/1.7.1")

    run = project.doit("feed", source=shared / "afkj/builds/1.6.4")

    assert not (project.out / "api/buffs.json").exists()
    assert "is older than the baseline's" in run.output
    assert "The baseline has this hero, and the feed does not." in run.output
    assert "skipped" not in diff_gates(project).values()


@pytest.mark.parametrize("damage", [lambda path: path.write_text("{"), lambda path: path.unlink()])
def test_a_damaged_baseline_is_a_warning(project, game, tmp_path, damage):
    project.doit("feed", "accept", source=write_dump(game, tmp_path / "game"))
    damage(project.out / "baseline/en/skills.json")
    game.build -= 1

    run = project.doit("feed", source=write_dump(game, tmp_path / "game"))

    assert "D5 baseline: Changed and removed heroes were not looked for." in run.output
    assert diff_gates(project) == {"D2": "skipped", "D3": "warned", "D4": "skipped", "D5": "warned"}


def test_a_source_of_unknown_age_does_not_pass_the_age_gate(project, game, tmp_path):
    dump = write_dump(game, tmp_path / "game")
    project.doit("feed", "accept", source=dump)
    (dump / "COMMIT_SUBJECT").unlink()

    project.doit("feed", source=dump)

    assert diff_gates(project) == {"D2": "passed", "D3": "skipped", "D4": "passed", "D5": "passed"}
