"""The tasks that `doit` runs here. `pyproject.toml` names the plugins that load and run them."""

from gamelode_tasks import GOALS

__all__ = ["GOALS"]
