"""`clean`: delete what gamelode wrote, and nothing else."""

import sys

from gamelode.demo.folder import holds_installs
from gamelode.engine import retry
from gamelode.engine.guard import DEMO, exclusive
from gamelode.engine.progress import progress
from gamelode.engine.publish import STATE, OutFolder

from .command import Command, flag
from .running import refuse_sources

_CACHES = ("raw/cdn", f"{STATE}/cache")


class Clean(Command):
    doc_purpose = "delete the outputs, and keep the baseline"
    doc_usage = "[TASK...] [out=FOLDER]"
    doc_description = (
        "Only files that gamelode wrote are deleted. With no task, its caches and the demo go too."
    )
    cmd_options = (flag("dry-run", "n", "only name the files"),)

    def _execute(self, pos_args: list[str], dry_run: bool) -> int:
        graph, asking = self.loader.ask(self)
        records, out = graph.build.records, graph.build.records.out
        named = [self.loader.family(name) for name in pos_args if name not in asking.own]
        self.loader.request.refuse_unread(["clean"], self.loader.families, {})
        refuse_sources(graph.build, out.root)
        for task in asking.own.values():
            if task.name in pos_args or task.subtask_of in pos_args:
                task.clean(sys.stdout, dry_run)
        families = [name for name in records.families() if not pos_args or any(it.owns(name) for it in named)]
        folders = [] if pos_args else _whole_folders(out)
        if dry_run:
            for target in (*graph.build.written(*families), *(f"{folder}/" for folder in folders)):
                print(out.path(target))
        elif not (out.root / STATE).exists():
            print(f"Nothing to clean: gamelode has built nothing in {out.root}.")
        elif named or not pos_args:
            with exclusive(records):
                count = sum(map(records.size, families))
                with progress("clean", count) as advance:
                    records.discard(families, advance)
                for folder in folders:
                    retry.rmtree(out.path(folder))
                    out.remove(folder)
            print(f"Removed {count:,} files from {out.root}.")
        return 0


def _whole_folders(out: OutFolder) -> list[str]:
    """Those that hold nothing but our own files, and lie behind no link."""
    folders = (*_CACHES, DEMO) if holds_installs(out) else _CACHES
    return [folder for folder in folders if (path := out.root / folder).resolve() == path and path.exists()]
