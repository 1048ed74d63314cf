"""What earlier steps wrote, by their records."""

from collections.abc import Mapping

from gamelode.build.context import Build
from gamelode.errors import GamelodeError


def written_by(build: Build, *families: str) -> dict[str, str]:
    """The fingerprint that each of their outputs had when it was written."""
    records = (record for family in families for record in build.records(family).values())
    return {target: output[0] for record in records for target, output in record.outputs.items()}


def require_intact(build: Build, target: str, written: Mapping[str, str]) -> None:
    """For a task that builds nothing first, and so cannot count on a damaged output being repaired."""
    if build.digest(target) != written.get(target):
        raise GamelodeError(
            f"{build.out / target} is not as `feed` left it.", "Run `gamelode feed` again first."
        )
