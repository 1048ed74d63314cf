"""From a look to the client's files."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.facts import Facts, Table
from gamelode.ragnarok.characters.jobs import JOBS, SHIELDS, Job
from gamelode.ragnarok.characters.look import TURNS, Equipment, Gender, Item, Look
from gamelode.ragnarok.characters.outfit import Outfit, Part, Role
from gamelode.ragnarok.characters.search import Search
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.sprites.catalogue import SpriteFiles, find_part

_SEXES: dict[Gender, str] = {"male": "남", "female": "여"}
_HAIR: dict[Gender, tuple[int, ...]] = {  # the file for each of a human's first styles, as in roBrowserLegacy
    "male": (2, 2, 1, 7, 5, 4, 3, 6, 8, 9, 10, 12, 11),
    "female": (2, 2, 4, 7, 1, 5, 3, 6, 12, 10, 9, 11, 8),
}
_GARMENT_NAMES = ("RobeNameTable", "RobeNameTable_Eng")
_FIRST_ITEM = 501
_FIRST_ARMOUR = 2_201  # the items before it are weapons and shields, whose views are no headgear's
_PAST_VIEWS = 5_000  # a number below this may also be a view that only a newer client has
_SLASH = "_검광"


class Wardrobe:
    def __init__(self, client: Client, table: Table) -> None:
        self._client = client
        self._facts = Facts(table)

    def outfit(self, look: Look, *, need_body: bool = True) -> Outfit:
        """A missing body is an error, and so is a missing file that the look names. The rest are warnings."""
        return _Fitting(self._client, self._facts, look).outfit(need_body)


class _Fitting:
    def __init__(self, client: Client, facts: Facts, look: Look) -> None:
        self.client, self.facts, self.look = client, facts, look
        self.named_body = find_part(client, "body", look.body) if look.body else None
        body = self.named_body.namesake.key if self.named_body else ""
        name, gender = _wearer(body)
        self.gender = look.gender or gender
        self.sex = _SEXES[self.gender]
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
        self.doram = "doram" in self.traits or "도람족/" in body
        self.race = "도람족" if self.doram else "인간족"
        self.search = Search(client, self.doram)

    def outfit(self, need_body: bool) -> Outfit:
        look = self.look
        parts = [self.body(need_body)]
        if "wereform" not in self.traits:
            parts += self.head(), *map(self.headgear, look.headgears)
            if not look.avatar:
                parts += self.garment(), *self.weapon(), self.shield()
        if look.shadow and not look.avatar:
            parts.append(self.shadow())
        return Outfit(
            tuple(filter(None, parts)),
            imf=self.search.first(f"data/imf/{job.imf}_{self.sex}.imf" for job in self.names),
            scale=1 if look.job is None else self.facts.scale(look.job),
            turn=TURNS.index(look.headdir) if look.headdir else None,
            avatar=look.avatar,
            warnings=tuple(self.search.warnings),
        )

    def body(self, needed: bool) -> Part | None:
        folder, outfit, sex = f"{self.race}/몸통/{self.sex}", self.look.outfit, self.sex
        costumes = (f"{folder}/costume_{outfit}/{job.name}_{sex}_{outfit}" for job in self.names)
        costume = self.search.wanted(f"outfit {outfit}", costumes) if outfit and not self.named_body else None
        stems = [f"{folder}/{job.name}_{sex}" for job in self.names]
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

    def headgear(self, worn: Equipment) -> Part | None:
        files: SpriteFiles | None
        if isinstance(worn, str):
            files = find_part(self.client, "headgears", worn)
            suffix = PurePosixPath(files.namesake.name).stem[1:]
            view = self.facts.view_named("AccNameTable", suffix) if self.doram else None
        elif view := self.view("headgear", worn, "AccNameTable"):
            stem = f"악세사리/{self.sex}/{self.sex}{self.facts.name('AccNameTable', view)}"
            files = self.search.wanted(f"headgear {worn}", [stem])
        else:
            return None
        offsets = self.facts.doram_offsets(view, self.gender) if view and self.doram else ()
        return Part("headgear", files, isinstance(worn, str), offsets) if files else None

    def garment(self) -> Part | None:
        worn, facts = self.look.garment, self.facts
        if not worn or "madogear" in self.traits:
            return None
        files: SpriteFiles | None
        if isinstance(worn, str):
            files = self.search.sprite(self.garments([worn])) or find_part(self.client, "garment", worn)
            view = facts.view_named("RobeNameTable", files.namesake.name.partition("로브/")[2].split("/")[0])
        elif view := self.view("garment", worn, *_GARMENT_NAMES):
            files = self.search.wanted(
                f"garment {worn}", self.garments(facts.name(it, view) for it in _GARMENT_NAMES)
            )
        else:
            return None
        behind, on_top = facts.garment_behind(view, self.job, self.gender), facts.garment_on_top(view)
        return Part("garment", files, isinstance(worn, str), behind=behind, on_top=on_top) if files else None

    def garments(self, folders: Iterable[str]) -> list[str]:
        return [f"로브/{it}/{self.sex}/{job.name}_{self.sex}" for it in folders if it for job in self.names]

    def weapon(self) -> Iterator[Part | None]:
        """The weapon and its slash. Many weapons have no slash, and a madogear has only that."""
        worn, madogear = self.look.weapon, "madogear" in self.traits
        if isinstance(worn, str):
            files = find_part(self.client, "weapon", worn)
            stem = files.namesake.name[:-4].removeprefix("data/sprite/")
            yield from (
                Part("weapon", files, named=True),
                _part("slash", self.search.sprite([stem + _SLASH])),
            )
            return
        if not (worn or madogear):
            return
        starts = [f"{self.race}/{job.weapon}_{self.sex}" for job in self.names]
        stems: list[str] = []
        for endings in self.weapon_endings(worn) if worn else ():
            stems += (start + ending for ending in endings for start in starts)
            if self.search.sprite(stems):
                break
        if not madogear:
            yield _part("weapon", self.search.wanted(f"weapon {worn}", stems))
        yield _part("slash", self.search.sprite(stem + _SLASH for stem in stems + starts * madogear))

    def weapon_endings(self, worn: int | Item) -> Iterator[list[str]]:
        """As a view, then as an item, which means reading all items. A file's number is an item's id."""

        def of_view(view: int) -> list[str]:
            views = view, self.facts.base_weapon(view)
            return [*filter(None, (self.facts.name("WeaponNameTable", it) for it in views)), f"_{view}"]

        if isinstance(worn, int):
            yield of_view(worn)
        item = worn.id if isinstance(worn, Item) else worn
        if isinstance(worn, Item) or item >= _FIRST_ITEM:
            view = self.facts.item_view(item)
            yield [f"_{item}", *(of_view(view) if view else ())]

    def shield(self) -> Part | None:
        worn = self.look.shield
        if isinstance(worn, str):
            return Part("shield", find_part(self.client, "shield", worn), named=True)
        if not worn:
            return None
        owners = [*(job.name for job in self.names), *(job.weapon.split("/")[0] for job in self.names)]

        def stems(number: int) -> list[str]:
            ending = SHIELDS.get(number, f"_{number}_방패")
            return [f"방패/{owner}/{owner}_{self.sex}{ending}" for owner in owners]

        number = worn.id if isinstance(worn, Item) else worn
        own = stems(number)
        view = 0 if number < _FIRST_ITEM or self.search.sprite(own) else self.facts.item_view(number)
        return _part("shield", self.search.wanted(f"shield {worn}", stems(view) if view else own))

    def shadow(self) -> Part | None:
        scale = self.facts.shadow(self.job)
        files = self.search.wanted("the shadow", ["shadow"]) if scale else None
        return Part("shadow", files, scale=scale) if files else None

    def view(self, role: Role, worn: int | Item, *tables: str) -> int | None:
        """A number is a view where the client has such a view, and otherwise an item."""

        def known(view: int) -> bool:
            return any(self.facts.name(table, view) for table in tables)

        if isinstance(worn, int) and known(worn):
            return worn
        item = worn.id if isinstance(worn, Item) else worn
        is_item = isinstance(worn, Item) or item >= _FIRST_ARMOUR
        view = self.facts.item_view(item) if is_item else 0
        if view and known(view):
            if isinstance(worn, int) and worn < _PAST_VIEWS:
                taken = f"{role} {worn} is not in {tables[0]}, so it is taken for item:{worn}."
                self.search.warnings.append(taken)
            return view
        why = f"its view, {view}, is" if view else "it has no view in the client's items, and is"
        self.search.left_out(f"{role} {worn}", f"{why if is_item else 'it is'} not in {tables[0]}")
        return None


def _part(role: Role, files: SpriteFiles | None) -> Part | None:
    return Part(role, files) if files else None


def _wearer(body: str) -> tuple[str, Gender]:
    """The job's name and the gender in the name of a body's file, such as `워록_여_1.act`."""
    stem = PurePosixPath(body).stem
    name, female, _ = stem.partition("_여")
    return (name, "female") if female else (stem.partition("_남")[0], "male")
