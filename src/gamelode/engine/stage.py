"""`Stage`: a doit task creator that is called only once the stages before it have run."""

import inspect
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from gamelode.engine.game import Game
from gamelode.engine.settings import Settings

TaskDict = dict[str, Any]
"""A task as doit's creators write it. docs/contributing/architecture.md lists the keys."""
Tasks = Iterator[TaskDict]
_Load = Callable[[str], Iterable[object]]

FILTERS = ("only", "limit", "hero")
"""The variables that narrow a run. A narrowed stage deletes none of its other outputs."""

KEEP_OTHERS: TaskDict = {"name": None, "meta": {"prune": False}}
"""Yielded by a creator, it keeps the outputs of the tasks that the creator does not yield this time."""


def wait_for(*tasks: str) -> TaskDict:
    """Yielded by a creator, it suspends the creator until these have run. Their failures are warnings."""
    return {"name": None, "task_dep": tasks}


def is_under(name: str, stage: str) -> bool:
    """Whether it is that stage or is named after it, as `feed_text` is after `feed`."""
    return name == stage or name.startswith(f"{stage}_")


@dataclass(frozen=True)
class Stage:
    """Decorates `task_<name>(build)`, as doit's `create_after` does but with several edges.

    A stage with no `topic` is an inner stage, named after the one that it serves: `feed_text`.
    """

    topic: Game | str = ""
    variables: str = ""
    """Those it reads, besides `out`, `config` and its game's. `only` and `limit` choose among its tasks."""
    needs: Sequence[str] | Callable[[Settings], Sequence[str]] = ()
    """Stages to run first, or some of their tasks, such as `tables:Skill/*`. If one of those tasks fails,
    that is only a warning, and the creator decides whether it matters."""
    then: Sequence[str] = ()
    """Stages to run after its own tasks, in order. It ends when they have."""
    after: Sequence[str] = ()
    """Stages to wait for if the command runs them anyway."""
    outputs: Sequence[str] = ()
    """The files and folders under `out` that it writes. A command with none takes no lock."""
    despite: Literal["nothing", "failures", "errors"] = "nothing"
    """Whether it goes on after a task that it needs has failed, or even after a whole stage has stopped."""
    creator: Callable[[Any], TaskDict | Tasks] = lambda build: iter(())

    def __call__(self, creator: Callable[[Any], TaskDict | Tasks]) -> Self:
        return replace(self, creator=creator)

    @property
    def name(self) -> str:
        return self.creator.__name__.removeprefix("task_")

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.creator) or ""

    @property
    def reads(self) -> list[str]:
        return f"{self.topic.variables if isinstance(self.topic, Game) else ''} {self.variables}".split()

    def needed(self, settings: Settings) -> Sequence[str]:
        return self.needs(settings) if callable(self.needs) else self.needs


class Stages:
    """The stages by name. `load` imports the definitions of a public stage and its inner ones on first use,
    since importing them all would add a third to a run with nothing to do."""

    def __init__(
        self, public: Sequence[str], load: _Load, dodo: Iterable[object] = (), unlisted: Container[str] = ()
    ) -> None:
        self._load, self._unloaded = load, {*public}
        self._found = {each.name: each for each in dodo if isinstance(each, Stage)}
        self.public = [*dict.fromkeys((*public, *(name for name, it in self._found.items() if it.topic)))]
        self.listed = [name for name in self.public if name not in unlisted]
        """The rest run whenever they are asked for, so a listing has nothing to judge."""

    def owner(self, name: str) -> str:
        """The public stage that this one is, or serves."""
        return max((each for each in self.public if is_under(name, each)), key=len, default=name)

    def get(self, name: str) -> Stage | None:
        if (owner := self.owner(name)) in self._unloaded:
            self._unloaded.remove(owner)
            self._found = {it.name: it for it in self._load(owner) if isinstance(it, Stage)} | self._found
        return self._found.get(name)

    def __getitem__(self, name: str) -> Stage:
        return self.get(name) or self._found[name]

    def within(self, owner: str) -> list[Stage]:
        """A public stage, and then its inner stages."""
        return [self[owner], *(it for name, it in self._found.items() if name != owner == self.owner(name))]
