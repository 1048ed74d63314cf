"""After any patches, filtered runs, damage and kills, the next build equals a clean one."""

import copy
import os
import shutil
import sys
from itertools import count

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.game import KEY, GameTable
from gamelode.demo.afkj.install import write_install
from gamelode.demo.afkj.textures import write_texture
from gamelode.demo.ragnarok.archives import write_client
from gamelode_tasks.cli.main import main
from tests.project import Project

pytestmark = [
    pytest.mark.skipif(
        sys.platform != "linux", reason="each run is a fork, which is quick and can die anywhere"
    ),
    pytest.mark.filterwarnings("ignore:.*fork"),
]

TASKS = ["tables", "locales", "textures", "ro_files", "feed"]
KILLED = 137
GAME = made_up_game(heroes=2, languages=("zh", "en"))
TEXTURES = [write_texture(np.full((6, 6, 4), level, np.uint8)) for level in (60, 120, 180)]


def run(project, *arguments, out=None, die_at=None):
    """The exit status of a run that, with `die_at`, is killed just before that change to the disk."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    changes = count()

    def watch(event, details):
        writing = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        changing = event in ("os.rename", "os.remove", "os.rmdir", "os.truncate", "ctypes.dlopen")
        if (writing or changing) and next(changes) == die_at:
            os._exit(KILLED)

    sys.addaudithook(watch)
    places = {"source": "game", "client": "client", "config": "config.json", "out": out or "out"}
    options = [] if arguments[0] == "forget" else ["-n", "0"]
    status = 99
    try:
        status = main(
            [*arguments, *options, *(f"{name}={project.folder / to}" for name, to in places.items())]
        )
    finally:
        os._exit(status)


class World:
    """Two small games, which the patches below change."""

    def __init__(self, folder):
        self.project = Project(folder)
        self.game, self.files = copy.deepcopy(GAME), {"data/a/one.txt": b"1", "data/b/two.txt": b"2"}
        self.game.files["ui/kept.png"] = TEXTURES[0]
        self.install()

    def install(self):
        self.game.build += 1
        for name in ("game", "client"):
            shutil.rmtree(self.project.folder / name, ignore_errors=True)
        write_install(self.game, self.project.folder / "game")
        write_client(self.project.folder / "client", self.files)

    def patch(self, kind, which, value):
        """A value of 0 removes the thing."""
        if kind == "skill":
            skill(self.game, 1 + which % 2, 11)["CD"] = value
        elif kind == "text":
            self.game.text["en"][str(which)] = str(value)
        elif kind == "table":
            _put(
                self.game.tables,
                f"Extra/T{which}",
                value and GameTable({"ID": KEY, "L": []}, [{"ID": 1, "L": [value]}]),
            )
        elif kind == "texture":
            _put(self.game.files, f"ui/set{which}/t.png", value and TEXTURES[value])
        else:
            _put(
                self.files, ("data/a/three.txt", "data/A/Three.txt", "data/c/d/four.txt")[which], bytes(value)
            )
        self.install()


def _put(mapping, key, value):
    if value:
        mapping[key] = value
    else:
        mapping.pop(key, None)


@pytest.fixture(scope="module", autouse=True)
def _imported_before_forking(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("warm"))
    folder = world.project.folder
    assert (
        main(
            [
                *TASKS,
                "-n",
                "0",
                f"source={folder / 'game'}",
                f"client={folder / 'client'}",
                f"out={folder / 'out'}",
            ]
        )
        == 0
    )


SMALL = st.integers(0, 2)
EVENTS = st.one_of(
    st.tuples(st.just("patch"), st.sampled_from(["skill", "text", "table", "texture", "file"]), SMALL, SMALL),
    st.tuples(st.just("build"), st.sampled_from(TASKS)),
    st.tuples(
        st.just("filter"), st.sampled_from(TASKS[:-1]), st.sampled_from(["only=*t*", "only=*1*", "limit=1"])
    ),
    st.tuples(st.just("kill"), st.integers(0, 160)),
    st.tuples(st.just("damage"), st.integers(0, 99), st.booleans()),
    st.tuples(st.just("forget"), st.sampled_from(TASKS)),
)


@settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.lists(EVENTS, min_size=5, max_size=12))
def test_an_incremental_build_equals_a_clean_one(tmp_path_factory, events):
    world = World(tmp_path_factory.mktemp("history"))
    project = world.project
    for kind, *details in events:
        if kind == "patch":
            world.patch(*details)
        elif kind == "kill":
            assert run(project, *TASKS, die_at=details[0]) in (0, KILLED)
        elif kind == "damage" and (outputs := list(project.files())):
            path = project.out / outputs[details[0] % len(outputs)]
            path.unlink() if details[1] else path.write_bytes(b"damaged")
        elif kind == "forget":
            assert run(project, "forget", *details) == 0
        elif kind in ("build", "filter"):
            assert run(project, *details) in (
                (0,) if kind == "build" else (0, 1)
            )  # a filter may match nothing
    assert run(project, *TASKS) == run(project, *TASKS, out="clean") == 0
    assert project.files() == project.files(out=project.folder / "clean")


@pytest.mark.parametrize(("task", "folder"), [("feed", "api"), ("accept", "baseline")])
def test_a_kill_between_writes_leaves_the_old_folder_or_the_new(tmp_path, task, folder):
    world = World(tmp_path)
    project = world.project
    assert run(project, "feed", "accept") == 0
    old = project.files(folder)
    world.patch("skill", 0, 7)
    assert task == "feed" or run(project, "feed") == 0
    start = shutil.copytree(project.out, tmp_path / "start")
    assert run(project, task) == 0
    new, whole = project.files(folder), project.files()

    outcomes = []
    for moment in count(0, 5 if task == "feed" else 2):
        shutil.rmtree(project.out)
        shutil.copytree(start, project.out)
        if run(project, task, die_at=moment) != KILLED:
            break
        outcomes.append([old, new].index(project.files(folder)))
        assert run(project, task) == 0
        assert (project.files(folder), project.files()) == (new, whole)
    assert set(outcomes) == {0, 1}
