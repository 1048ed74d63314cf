"""`clean`: delete what gamelode wrote, and nothing else."""

import shutil

from gamelode.build.guard import DEMO, exclusive
from gamelode.publish import STATE, OutFolder

from .command import Command, flag
from .demo_folder import holds_installs
from .session import refuse_unsafe

_CACHES = ("raw/cdn", f"{STATE}/cache")


class Clean(Command):
    doc_purpose = "delete the outputs, and keep the baseline"
    doc_usage = "[TASK...] [out=FOLDER]"
    doc_description = (
        "Only files that gamelode wrote are deleted. With no task, its caches and the demo go too."
    )
    cmd_options = (flag("dry-run", "n", "only name the files"),)

    def _execute(self, pos_args: list[str], dry_run: bool) -> int:
        goals = [self.loader.goal(name) for name in pos_args]
        self.loader.request.refuse_unread("clean", ())
        refuse_unsafe(self.loader.dry_build(self.ledger).settings)
        ledger = self.ledger
        families = [
            family for family in ledger.families() if not goals or any(goal.owns(family) for goal in goals)
        ]
        if dry_run:
            for family in families:
                for record in ledger.records(family).values():
                    for target in record.outputs:
                        print(ledger.out.path(target))
            for folder in () if goals else _whole_folders(ledger.out):
                print(ledger.out.path(f"{folder}/"))
        elif not (ledger.out.root / STATE).exists():
            print(f"Nothing to clean: gamelode has built nothing in {ledger.out.root}.")
        else:
            with exclusive(ledger):
                count = ledger.discard(families)
                for folder in () if goals else _whole_folders(ledger.out):
                    shutil.rmtree(ledger.out.path(folder))
                    ledger.out.remove(folder)
            print(f"Removed {count:,} files from {ledger.out.root}.")
        return 0


def _whole_folders(out: OutFolder) -> list[str]:
    """Those that hold nothing but our own files, and lie behind no link."""
    folders = (*_CACHES, DEMO) if holds_installs(out) else _CACHES
    return [folder for folder in folders if (path := out.root / folder).resolve() == path and path.exists()]
