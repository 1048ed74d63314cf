"""The refusal to put the CDN's text beside tables of another build."""

from gamelode.afkj.sources.source import Source
from gamelode.errors import GamelodeError

_ALL_FROM_CDN = "Or take everything from the CDN with source=cdn."


def require_same_build(local: Source, cdn: Source) -> None:
    dump = local.kind == "dump"
    if local.identity is None:
        lacking = "states no data build" if dump else "has no afk.bin in or beside it"
        problem = f"{local.label} {lacking}, so the CDN's text cannot be shown to be of the same build."
        raise GamelodeError(problem, f"Use its own text, with locales=source. {_ALL_FROM_CDN}")
    if local.identity == (str(cdn.data_build) if dump else cdn.file_table):
        return

    update = "Pull the checkout" if dump else "Start the game, let it update, quit it"
    hint = f"{update}, and run again. {_ALL_FROM_CDN}"
    match local.version.precedes(cdn.version):
        case True:
            verdict = f"the {local.kind} is behind the CDN"
        case False:
            verdict = f"the CDN is behind the {local.kind}"
            hint = "Try again later, or use the source's own text with locales=source."
        case None:
            verdict = f"the {local.kind} is probably behind, since the CDN announces the current build"
    sides = [f"{side}: afk.bin {side.file_table}" if side.file_table else str(side) for side in (local, cdn)]
    problem = f"Text and tables would be of different builds: {verdict}."
    raise GamelodeError("\n".join([problem, *sides]), hint)
