"""From a look to the client's files."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.facts import Facts, Table
from gamelode.ragnarok.characters.hands import Hands
from gamelode.ragnarok.characters.jobs import JOBS, Job, in_suit
from gamelode.ragnarok.characters.look import TURNS, Equipment, Gender, Item, Look
from gamelode.ragnarok.characters.outfit import Outfit, Part, Role
from gamelode.ragnarok.characters.search import Find, Search
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.sprites.catalogue import SpriteFiles, find_part, garment_folder

_SEXES: dict[Gender, str] = {"male": "남", "female": "여"}
_HAIR: dict[Gender, tuple[int, ...]] = {  # the file for each of a human's first styles, as in roBrowserLegacy
    "male": (2, 2, 1, 7, 5, 4, 3, 6, 8, 9, 10, 12, 11),
    "female": (2, 2, 4, 7, 1, 5, 3, 6, 12, 10, 9, 11, 8),
}
_HEADGEAR_NAMES = ("AccNameTable",)
_GARMENT_NAMES = ("RobeNameTable", "RobeNameTable_Eng")
_FIRST_ARMOUR = 2_201  # the items before it are weapons and shields, whose views are no headgear's
_PAST_VIEWS = 5_000  # a number below this may also be a view that only a newer client has
_OVER_THE_HEAD = ((0, -50),) * 8
_KEPT_NAMES = 1 << 15


class Wardrobe:
    def __init__(self, client: Client, table: Table) -> None:
        self._client = client
        self._find = lru_cache(_KEPT_NAMES)(client.find)  # a miss tries every spelling, which is slow
        self._facts = Facts(table)

    def outfit(self, look: Look, *, need_body: bool = True) -> Outfit:
        """A missing body is an error, and so is a missing file that the look names. The rest are warnings."""
        return _Fitting(self._client, self._find, self._facts, look).outfit(need_body)


class _Fitting:
    def __init__(self, client: Client, find: Find, facts: Facts, look: Look) -> None:
        self.client, self.facts, self.look = client, facts, look
        self.named_body = find_part(client, "body", look.body) if look.body else None
        body = self.named_body.namesake.key if self.named_body else ""
        name, gender = _wearer(body) if body else ("", "male")
        if look.job is None:
            self.job = next((number for number, job in JOBS.items() if job.name == name), None)
            self.names = [Job(name) if self.job is None else JOBS[self.job]]
        else:
            self.job, self.names = look.job, facts.job(look.job)
        if not self.names:
            hint = "Monsters and NPCs are drawn by ro_sprites. A custom job needs a PCPaths table, or body=."
            if not self.named_body:
                raise GamelodeError(f"There is no player's job {look.job}.", hint)
            self.names = [Job(name)]
        self.traits = self.names[0].traits
        if look.suit and "madogear" in self.traits:
            self.names = [in_suit(self.names[0])]
        self.gender = look.gender or gender
        if "mercenary" in self.traits:
            self.gender = "female" if "female" in self.traits else "male"
        self.sex = _SEXES[self.gender]
        self.doram = "doram" in self.traits or "도람족/" in body
        self.search = Search(client, find, self.sex, self.doram)
        self.race = self.search.race

    def outfit(self, need_body: bool) -> Outfit:
        look = self.look
        parts = [self.body(need_body)]
        if "wereform" not in self.traits:
            parts += self.head(), *self.costumes()
            if not look.avatar:
                parts += Hands(self.search, self.facts, self.names).parts(look.weapon, look.shield)
        if look.shadow and not look.avatar:
            parts.append(self.shadow())
        return Outfit(
            tuple(filter(None, parts)),
            imf=self.search.first(f"data/imf/{job.imf}_{self.sex}.imf" for job in self.names),
            scale=1 if look.job is None else self.facts.scale(look.job),
            turn=TURNS.index(look.headdir) if look.headdir else None,
            avatar=look.avatar,
            warnings=tuple(self.search.warnings),
            missing=tuple(self.search.missing),
        )

    def body(self, needed: bool) -> Part | None:
        folder, outfit, sex = f"{self.race}/몸통/{self.sex}", self.look.outfit, self.sex
        costumes = (f"{folder}/costume_{outfit}/{job.name}_{sex}_{outfit}" for job in self.names)
        costume = self.search.wanted(f"outfit {outfit}", costumes) if outfit and not self.named_body else None
        gendered = "" if "mercenary" in self.traits else f"_{sex}"
        stems = [f"{folder}/{job.name}{gendered}" for job in self.names]
        files = self.named_body or costume or self.search.sprite(stems)
        if files is None:
            if not needed:
                return None
            raise GamelodeError(
                f"Job {self.job} has no {self.gender} body: the client lacks "
                f"data/sprite/{stems[0]}.act or .spr.",
                "Some jobs have one gender only. Bodies are in data.grf, so name the whole client's folder.",
            )
        dyes, dye = "도람족/body" if self.doram else "몸", self.look.bodydye
        ending = f"_{dye}" if "wereform" in self.traits else f"_{sex}_{dye}"
        start, end = (f"{dyes}/costume_{outfit}", f"_{outfit}") if costume else (dyes, "")
        pal = self.search.dye("bodydye", dye, [f"{start}/{job.palette}{ending}{end}" for job in self.names])
        return Part("body", SpriteFiles(files.spr, files.act, pal), named=True)

    def head(self) -> Part | None:
        head, dye, order = self.look.head, self.look.hairdye, _HAIR[self.gender]
        if head is None and self.look.job is None:
            return None
        files: SpriteFiles | None
        if isinstance(head, str):
            files = find_part(self.client, "head", head)
            style = PurePosixPath(files.namesake.name).stem.partition("_")[0]
        else:
            head = head or 1
            style = str(order[head] if head < len(order) and not self.doram else head)
            files = self.search.wanted(f"head {head}", [f"{self.race}/머리통/{self.sex}/{style}_{self.sex}"])
        if files is None:
            return None
        dyes = "도람족/머리" if self.doram else "머리"
        pal = self.search.dye("hairdye", dye, [f"{dyes}/머리{style}_{self.sex}_{dye}"])
        return Part("head", SpriteFiles(files.spr, files.act, pal), named=isinstance(head, str))

    def costumes(self) -> Iterator[Part | None]:
        """The headgears and the garment. A few items are worn in one place, and drawn as the other."""
        garment = self.look.garment
        for worn in self.look.headgears:
            if self.misplaced(worn, _HEADGEAR_NAMES, _GARMENT_NAMES):
                yield self.garment(worn)
            else:
                yield from self.headgear(worn)
        if self.misplaced(garment, _GARMENT_NAMES, _HEADGEAR_NAMES):
            yield from self.headgear(garment)
        else:
            yield self.garment(garment)

    def misplaced(self, worn: Equipment, usual: Sequence[str], other: Sequence[str]) -> bool:
        """Whether an item is named after its view's sprite in the `other` tables, and not in the `usual`."""
        if not isinstance(worn, Item):
            return False
        return self.facts.is_named_in(worn.id, other) and not self.facts.is_named_in(worn.id, usual)

    def headgear(self, worn: Equipment) -> Iterator[Part | None]:
        files: SpriteFiles | None
        if isinstance(worn, str):
            files = find_part(self.client, "headgears", worn)
            suffix = PurePosixPath(files.namesake.name).stem[1:]
            view = self.facts.view_named(_HEADGEAR_NAMES, suffix)
        elif view := self.view("headgear", worn, _HEADGEAR_NAMES):
            suffix = self.facts.name("AccNameTable", view)
            files = self.search.wanted(f"headgear {worn}", [f"악세사리/{self.sex}/{self.sex}{suffix}"])
        else:
            return
        if files:
            offsets = self.facts.doram_offsets(view, self.gender) if view and self.doram else ()
            yield Part("headgear", files, isinstance(worn, str), offsets, self.facts.headgear_behind(view))
        # Such a headgear is blank, and all that shows is this.
        if effect := self.search.sprite([f"아이템/{suffix.removeprefix('_')}_이펙트"]):
            yield Part("effect", effect, offsets=_OVER_THE_HEAD)

    def garment(self, worn: Equipment) -> Part | None:
        if not worn or self.look.avatar or "madogear" in self.traits:
            return None
        facts, jobs = self.facts, [job.name for job in self.names]
        files: SpriteFiles | None
        if isinstance(worn, str):
            files = self.search.garment([worn], jobs) or find_part(self.client, "garment", worn)
            view = facts.view_named(_GARMENT_NAMES, garment_folder(files))
        elif view := self.view("garment", worn, _GARMENT_NAMES):
            folders = [name for table in _GARMENT_NAMES if (name := facts.name(table, view))]
            if (files := self.search.garment(folders, jobs)) is None:
                self.search.lacks(f"garment {worn}", f"로브/{folders[0]}/{self.sex}/{jobs[0]}_{self.sex}")
                return None
        else:
            return None
        behind, on_top = facts.garment_behind(view, self.job, self.gender), facts.garment_on_top(view)
        return Part("garment", files, isinstance(worn, str), frames_behind=behind, on_top=on_top)

    def shadow(self) -> Part | None:
        scale = self.facts.shadow(self.job)
        files = self.search.wanted("the shadow", ["shadow"]) if scale else None
        return Part("shadow", files, scale=scale) if files else None

    def view(self, role: Role, worn: int | Item, tables: Sequence[str]) -> int | None:
        """A number is a view where the client has such a view, and otherwise an item."""

        def known(view: int) -> bool:
            return any(self.facts.name(table, view) for table in tables)

        if isinstance(worn, int) and known(worn):
            return worn
        item = worn.id if isinstance(worn, Item) else worn
        is_item = isinstance(worn, Item) or item >= _FIRST_ARMOUR
        view = self.facts.costume_view(item, tables) if is_item else 0
        if view and known(view):
            if isinstance(worn, int) and worn < _PAST_VIEWS:
                taken = f"{role} {worn} is not in {tables[0]}, so it is taken for item:{worn}."
                self.search.warnings.append(taken)
            return view
        why = f"its view, {view}, is" if view else "it has no view in the client's items, and is"
        self.search.left_out(f"{role} {worn}", f"{why if is_item else 'it is'} not in {tables[0]}")
        return None


def _wearer(body: str) -> tuple[str, Gender]:
    """The job's name and the gender in the name of a body's file, such as `워록_여_1.act`."""
    stem = PurePosixPath(body).stem
    name, female, _ = stem.partition("_여")
    return (name, "female") if female else (stem.partition("_남")[0], "male")
