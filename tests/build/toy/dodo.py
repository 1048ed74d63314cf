"""A small graph of text files, to test the build itself apart from any game."""

from gamelode_tasks import Goal

GOALS = [
    Goal("shout", "The project", "Copy text in capitals", "source only limit", True, package="toy_tasks")
]
