"""`clean`: delete what gamelode wrote, and nothing else."""

import shutil

from gamelode.build.guard import exclusive
from gamelode.publish import STATE, OutFolder

from .command import Command
from .demo_folder import remove_installs
from .session import refuse_unsafe

_WHOLLY_OURS = ("raw/cdn", f"{STATE}/cache")


class Clean(Command):
    doc_purpose = "delete the outputs, and keep the baseline"
    doc_usage = "[TASK...] [out=FOLDER]"
    doc_description = "Only files that gamelode wrote are deleted. With no task, its caches go too."
    cmd_options = (
        {
            "name": "dryrun",
            "short": "n",
            "long": "dry-run",
            "type": bool,
            "default": False,
            "help": "only name the files",
        },
    )

    def _execute(self, pos_args: list[str], dryrun: bool) -> int:
        names = [self.loader.goal(name).name for name in pos_args]
        refuse_unsafe(self.loader.dry_build(self.ledger).settings)
        ledger = self.ledger
        families = [family for family in ledger.families() if not names or _belongs(family, names)]
        if dryrun:
            for family in families:
                for record in ledger.records(family).values():
                    print(*map(ledger.out.path, record.outputs), sep="\n")
        elif not (ledger.out.root / STATE).exists():
            print(f"Nothing to clean: gamelode has built nothing in {ledger.out.root}.")
        else:
            with exclusive(ledger):
                count = ledger.discard(families)
                if not names:
                    _remove_caches(ledger.out)
            print(f"Removed {count:,} files from {ledger.out.root}.")
        return 0


def _belongs(family: str, names: list[str]) -> bool:
    return any(family == name or family.startswith(f"{name}_") for name in names)


def _remove_caches(out: OutFolder) -> None:
    remove_installs(out)
    for folder in _WHOLLY_OURS:
        if (path := out.root / folder).resolve() == path and path.exists():
            shutil.rmtree(path)
            out.remove(folder)
