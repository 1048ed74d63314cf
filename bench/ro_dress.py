"""Characters by id, through the API, as a list and by URL. With client=, they are a real client's."""

import json
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil

from gamelode.api import Client, GamelodeError
from gamelode.demo.ragnarok.sprite_art import palette
from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.pictures.png import SIGNATURE
from gamelode.ragnarok.characters.jobs import JOBS
from gamelode.ragnarok.characters.look import Look
from gamelode.ragnarok.characters.lookup import Lookup
from gamelode.ragnarok.characters.wardrobe import Wardrobe
from gamelode.ragnarok.client import layered
from gamelode.ragnarok.formats.act import Act, Action, Anchor, Frame, Layer
from gamelode.ragnarok.formats.spr import Spr
from gamelode.ragnarok.tables.choices import Choices

from .example_server import serving
from .harness import Bench, Mismatch, Result, Timing
from .ro_sprites import creature, timed

CHARACTERS = 1_000
SERVED = 20_000
SERVED_A_SECOND = 300

_FRAMES = (3, 8, 3, 3, 6, 5, 3, 1, 1, 1, 9, 8, 6)  # of each motion of a real player
_WALK = range(8, 16)
_IDS = {
    "head": range(1, 43),
    "headgears": range(1, 3000),
    "garment": range(1, 300),
    "weapon": range(1, 23),
    "shield": range(1, 5),
}

Request = dict[str, Any]


def measure(bench: Bench) -> Iterator[Result]:
    path = bench.client or bench.source("characters", lambda folder: _generate(folder, bench))
    served = _requests(path, bench.scaled(SERVED))
    requests = served[: bench.scaled(CHARACTERS)]
    note = "real" if bench.client else "made up"
    client = Client(path)
    for request in {it["gender"]: it for it in requests}.values():  # runs the scripts, which differ by gender
        client.character(job=request["job"], gender=request["gender"], garment=request["garment"] or 1)

    few = requests[:20]

    def walks(parts: str) -> Result:
        timing = timed(lambda: [[*map(client.character(**it).gif, _WALK)] for it in few], len(few))
        name = f"Character, one action as 8 GIFs, {parts}"
        return Result(name, timing, note=f"{note}; mean of {len(few)}")

    yield walks("new parts")
    yield walks("parts seen before")
    for parts in "new parts", "parts seen before":
        stills = timed(lambda: [client.character(**it).png() for it in requests])
        name = f"{len(requests):,} still characters as PNG, {parts}"
        yield Result(name, stills, note=f"{note}; dressed at random")

    out, listed = bench.fresh(), bench.work / "characters.json"
    listed.write_text(json.dumps([{"name": f"c{number}", **it} for number, it in enumerate(requests)]))
    timing = bench.gamelode("ro_dress", client=path, out=out, characters=listed)
    if (out / "ragnarok/characters/c0.gif").read_bytes() != client.character(**requests[0]).gif(_WALK[0]):
        raise Mismatch("The list's first character differs from the API's.")
    yield Result("ro_dress characters=, cold", timing, note=f"{note}; a still and an animation each")
    yield _by_url(path, served, note)


def _by_url(path: Path, requests: list[Request], note: str) -> Result:
    """The CPU time of the manual's example, cold. Its memory is read after each quarter of the requests."""
    queries = [urlencode(it | {"headgears": ",".join(map(str, it["headgears"]))}) for it in requests]
    quarter, megabytes = len(queries) // 4, []
    with serving(path) as (connection, pid):
        server = psutil.Process(pid)
        before = sum(server.cpu_times()[:2])
        for number, query in enumerate(queries, 1):
            connection.request("GET", f"/character.png?{query}")
            answer = connection.getresponse().read()
            if not answer.startswith(SIGNATURE):
                raise Mismatch(f"/character.png?{query} gave no picture: {answer[:200]!r}")
            if number % quarter == 0:
                megabytes.append(server.memory_info().rss / 1e6)
        cpu = sum(server.cpu_times()[:2]) - before
    allowed, memory = len(queries) / SERVED_A_SECOND, ", ".join(f"{it:.0f}" for it in megabytes)
    return Result(
        f"{len(queries):,} characters by URL",
        Timing(cpu, cpu, max(megabytes)),
        f"{SERVED_A_SECOND} a second",
        Timing(allowed, allowed, 0),
        target=1,
        note=f"{note}; {len(set(queries)):,} distinct; {memory} MB after each quarter",
    )


def _requests(path: Path, count: int) -> list[Request]:
    """Dressed at random in what the client has. Finding that out decodes no sprite."""
    client = layered.Client.open(path)
    wardrobe = Wardrobe(client, Lookup(client, Choices.of(client)).table)
    chance = random.Random(0)

    @cache
    def fitting(job: int, gender: str, key: str) -> list[int]:
        """The ids that add a part to this body."""
        bare = {"job": job, "gender": gender}
        outfits = ((it, wardrobe.outfit(Look.of(bare | {key: it}))) for it in _IDS[key])
        role = key.removesuffix("s")
        return [it for it, outfit in outfits if any(part.role == role for part in outfit.parts)] or [0]

    def dressed(job: int, gender: str) -> Request:
        request = {key: chance.choice(fitting(job, gender, key)) for key in _IDS if key != "headgears"}
        headgears = chance.choices(fitting(*by_gender[gender], "headgears"), k=2)
        return {"job": job, "gender": gender, "headgears": headgears, "shadow": True, **request}

    bodies = []
    for job, gender in product(JOBS, ("male", "female")):
        with suppress(GamelodeError):
            wardrobe.outfit(Look.of({"job": job, "gender": gender}))
            bodies.append((job, gender))
    if not bodies:
        raise GamelodeError(f"{path} has no body, so no character can be drawn.")
    by_gender = {gender: (job, gender) for job, gender in bodies}
    return [dressed(*chance.choice(bodies)) for _ in range(count)]


def _generate(client: Path, bench: Bench) -> None:
    """Parts with the sizes and the numbers of images and frames that real ones have."""
    hats, wings = range(1, 1 + bench.scaled(200)), range(1, 1 + bench.scaled(4))
    parts = {"shadow": (1, 30)} | {
        f"인간족/머리통/남/{style}_남": (15, 30) for style in range(2, 2 + bench.scaled(20))
    }
    parts |= {f"악세사리/남/남_{hat}": (10, 35) for hat in hats}
    for job in (JOBS[number] for number in range(bench.scaled(12))):
        parts[f"인간족/몸통/남/{job.name}_남"] = 110, 70
        parts[f"인간족/{job.weapon}_남_2"] = parts[f"방패/{job.name}/{job.name}_남_가드"] = 12, 25
        parts |= {f"로브/{wing}/남/{job.name}_남": (15, 60) for wing in wings}
    files = {name: data for stem, shape in parts.items() for name, data in _part(stem, *shape).items()}
    for script, table, prefix, ids in ("accname", "Acc", "_", hats), ("spriterobename", "Robe", "", wings):
        rows = ",".join(f'[{view}]="{prefix}{view}"' for view in ids)
        files[f"data/luafiles514/lua files/datainfo/{script}.lub"] = f"{table}NameTable={{{rows}}}".encode()
    for name, data in files.items():
        (client / name).parent.mkdir(parents=True, exist_ok=True)
        (client / name).write_bytes(data)


def _part(stem: str, images: int, side: int) -> dict[str, bytes]:
    chance = random.Random(stem)

    def frame(direction: int) -> Frame:
        layer = Layer(
            chance.randint(-8, 8), chance.randint(-70, -30), chance.randrange(images), direction > 4
        )
        return Frame((layer,), anchors=(Anchor(chance.randint(-3, 3), chance.randint(-3, 3)),))

    actions = (Action(tuple(frame(way) for _ in range(count)), 4) for count in _FRAMES for way in range(8))
    spr = Spr((2, 1), tuple(creature(side, chance) for _ in range(images)), (), palette())
    return {
        f"data/sprite/{stem}.spr": write_spr(spr),
        f"data/sprite/{stem}.act": write_act(Act((2, 5), tuple(actions))),
    }
