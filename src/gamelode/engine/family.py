"""`Family`: a doit task creator, and what must be known of it before it is called."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, Self

from gamelode.engine.game import Game
from gamelode.engine.settings import Settings

if TYPE_CHECKING:
    from gamelode.engine.context import Build

TaskDict = dict[str, Any]
"""A task as doit's creators write it. docs/architecture.md lists the keys."""
Tasks = Iterator[TaskDict]
Creator = Callable[["Build"], TaskDict | Tasks]


@dataclass(frozen=True)
class Family:
    """Decorates `task_<name>(build)`. As with doit's `create_after`, the creator is called only when its
    tasks are wanted, and only once its `task_dep` have run, so it can plan from what they made.

    Without a `topic` it is an inner family, named after the one that it serves: `feed_text`.
    """

    topic: Game | str = ""
    variables: str = ""
    """Those it reads, besides `out`, `config` and its game's."""
    task_dep: Sequence[str] | Callable[[Settings], Sequence[str]] = ()
    """Families, or subtasks such as `tables:Skill/*`. A subtask that fails is then only a warning,
    and the creator decides whether it matters."""
    follows: str = ""
    """The family that it sums up. Asking for that one asks for this one, which runs even after a failure."""
    despite: Literal["nothing", "failures", "errors"] = "nothing"
    """Whether it goes on after a task among its `task_dep` has failed, or even a creator."""
    phase: int = 0
    """Above 0, it waits for whatever else was asked for: all of a lower phase, and its own as named."""
    targets: Sequence[str] = ()
    """The folders and files under `out` that it writes, by which a path is traced to its task."""
    filtered: bool = False
    """Whether `only=` and `limit=` choose among its subtasks by name."""
    limited: bool = True
    """False if, of those two, only `only=` does."""
    listed: bool = True
    """Whether `list` reports on it."""
    writes: bool = True
    """Only a task that writes to `out` takes the lock and leaves a manifest."""
    gated: bool = False
    """Whether it is remembered if its last run passed, for `accept` to ask."""
    catch_up: Callable[["Build"], Sequence[str]] = lambda build: ()
    """Families to bring up to date first. Their failures are only warnings."""
    preload: str = ""
    """A heavy module that its action will need, for an idle worker to import meanwhile."""
    creator: Creator = lambda build: iter(())

    def __call__(self, creator: Creator) -> Self:
        return replace(self, creator=creator)

    @property
    def name(self) -> str:
        return self.creator.__name__.removeprefix("task_")

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.creator) or ""

    @property
    def summary(self) -> str:
        return self.doc.partition("\n")[0]

    @property
    def reads(self) -> list[str]:
        shared = self.topic.variables if isinstance(self.topic, Game) else ""
        return f"{shared} {self.variables}".split()

    def needs(self, settings: Settings) -> Sequence[str]:
        return self.task_dep(settings) if callable(self.task_dep) else self.task_dep

    def owns(self, family: str) -> bool:
        """Whether that is this family, or one within it, as `feed_text` and `ro_maps` are."""
        return family == self.name or family.startswith(f"{self.name}_")


class Families:
    """Those of a package with a module for each, and of a `dodo.py`.

    A module is imported when its family is wanted: all of them would add a fifth to an idle run.
    """

    def __init__(self, package: str, modules: Sequence[str], dodo: Iterable[object] = ()) -> None:
        self._package, self._modules = package, modules
        self._found = {each.name: each for each in dodo if isinstance(each, Family)}

    def get(self, name: str) -> Family | None:
        if homes := [module for module in self._modules if f"{name}_".startswith(f"{module}_")]:
            self._load(max(homes, key=len))
        return self._found.get(name)

    def all(self) -> list[Family]:
        for module in self._modules:
            self._load(module)
        order = {name: place for place, name in enumerate(self._modules)}
        return sorted(self._found.values(), key=lambda each: order.get(self.owner(each).name, len(order)))

    def public(self) -> list[Family]:
        return [family for family in self.all() if family.topic]

    def owner(self, family: Family) -> Family:
        owners = [each for each in self._found.values() if each.topic and each.owns(family.name)]
        return max(owners, key=lambda each: len(each.name), default=family)

    def followers(self, name: str) -> list[str]:
        direct = [each.name for each in self._found.values() if each.follows == name]
        return [each for follower in direct for each in (follower, *self.followers(follower))]

    def writing(self, target: str) -> Family | None:
        """The family that a path under `out` belongs to."""
        places = {place: family for family in self.all() for place in family.targets}
        holding = [place for place in places if f"{target}/".startswith(f"{place}/")]
        return places[max(holding, key=len)] if holding else None

    def _load(self, module: str) -> None:
        members = vars(import_module(f"{self._package}.{module}")).values()
        self._found |= {each.name: each for each in members if isinstance(each, Family)}
