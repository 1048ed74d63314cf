from gamelode.engine.console import Console


def test_warnings_take_a_line_for_each_cause(capsys):
    console = Console()
    for number in range(40):
        console.warn(f"ro_models:tree{number}.rsm: missing data/texture/{number}.bmp.", "ro_models")
    console.warn("ro_models:hut.rsm: it has no faces.", "ro_models")

    console.sum_up()

    assert capsys.readouterr().err.splitlines() == [
        "warning: ro_models:tree0.rsm: missing data/texture/0.bmp. (39 more like it in manifest.json)",
        "warning: ro_models:hut.rsm: it has no faces.",
    ]
    assert len(console.warnings) == 41
