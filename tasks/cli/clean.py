"""`clean`: delete what gamelode wrote, and nothing else."""

import shutil

from gamelode.build.guard import exclusive
from gamelode.publish import STATE, OutFolder

from .command import Command, flag
from .demo_folder import remove_installs
from .session import refuse_unsafe

_WHOLLY_OURS = ("raw/cdn", f"{STATE}/cache")


class Clean(Command):
    doc_purpose = "delete the outputs, and keep the baseline"
    doc_usage = "[TASK...] [out=FOLDER]"
    doc_description = "Only files that gamelode wrote are deleted. With no task, its caches go too."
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
        elif not (ledger.out.root / STATE).exists():
            print(f"Nothing to clean: gamelode has built nothing in {ledger.out.root}.")
        else:
            with exclusive(ledger):
                count = ledger.discard(families)
                if not goals:
                    _remove_caches(ledger.out)
            print(f"Removed {count:,} files from {ledger.out.root}.")
        return 0


def _remove_caches(out: OutFolder) -> None:
    remove_installs(out)
    for folder in _WHOLLY_OURS:
        if (path := out.root / folder).resolve() == path and path.exists():
            shutil.rmtree(path)
            out.remove(folder)
