"""`python -m tests.fuzz <target> <seconds>` fuzzes one parser with atheris; with no target it lists them."""

import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["gamelode"]):
    from gamelode.errors import GamelodeError
    from tests.fuzz import targets

    known = targets()

if len(sys.argv) != 3:
    sys.exit("\n".join(known))
read, seeds = known[sys.argv[1]]


def attempt(data):
    with suppress(GamelodeError):
        read(data)


corpus = mkdtemp(prefix=f"fuzz-{sys.argv[1]}-")
for number, seed in enumerate(seeds()):
    Path(corpus, f"seed{number}").write_bytes(seed)
# atheris keeps the result of each comparison of numpy arrays, so memory creeps up in sprites and maps.
limits = [f"-max_total_time={sys.argv[2]}", "-timeout=30", "-rss_limit_mb=2000", "-print_final_stats=1"]
atheris.Setup([sys.argv[0], corpus, f"-artifact_prefix={corpus}/", *limits], attempt)
atheris.Fuzz()
