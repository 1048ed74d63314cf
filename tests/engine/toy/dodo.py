"""A small graph of text files, to test the build itself apart from any game."""

from toy_tasks.shout import task_shout, task_shout_joined

__all__ = ["task_shout", "task_shout_joined"]
