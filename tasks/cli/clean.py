"""`clean`: delete what gamelode wrote, and nothing else."""

import shutil

from gamelode.build.guard import exclusive
from gamelode.build.ledger import Ledger
from gamelode.publish import STATE

from .command import Command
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
                count = clean(ledger, families, caches=not names)
            print(f"Removed {count:,} files from {ledger.out.root}.")
        return 0


def _belongs(family: str, names: list[str]) -> bool:
    return any(family == name or family.startswith(f"{name}_") for name in names)


def clean(ledger: Ledger, families: list[str], *, caches: bool) -> int:
    """Returns how many files the families owned."""
    out, count = ledger.out, 0
    for folder in _WHOLLY_OURS if caches else ():
        if (path := out.root / folder).resolve() == path and path.exists():
            shutil.rmtree(path)
            out.remove(folder)
    for family in families:
        for name, record in list(ledger.records(family).items()):
            for target in record.outputs:
                out.remove(target)
            count += len(record.outputs)
            ledger.drop(family, name)
    return count
