"""Dressing a character: the parts of an outfit become one sprite, whose frames are joined on demand."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from gamelode.errors import FormatError
from gamelode.ragnarok.characters.outfit import Outfit, Part
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.act import INDEXED, MAX_RECORDS, Action, Frame, Layer
from gamelode.ragnarok.formats.imf import Imf, read_imf
from gamelode.ragnarok.sprites.loading import load_part
from gamelode.ragnarok.sprites.motions import HEAD_TURNS, Label, label_actions
from gamelode.ragnarok.sprites.sprite import Bitmap, Sprite, coloured
from gamelode.reading.lazy import Lazy

_FACING = (
    "shadow", "headgear behind", "garment behind", "head behind", "body", "garment", "head", "headgear",
    "weapon", "slash", "garment on top", "shield", "effect",
)  # fmt: skip
_TURNED_AWAY = (
    "shadow", "headgear behind", "garment behind", "shield", "head behind", "body", "garment", "head",
    "headgear", "garment on top", "weapon", "slash", "effect",
)  # fmt: skip
_ORDERS = (_FACING, _FACING, *[_TURNED_AWAY] * 4, _FACING, _FACING)
"""Back to front, by direction."""
_GARMENT_IN_FRONT = range(2, 7)
"""The directions for a client without tables. Those that have them say this of most jobs."""
_ON_THE_NECK = ("head", "headgear")
_EMPTY = (Frame(()),)


def wear(outfit: Outfit) -> Sprite:
    worn, warnings = [], list(outfit.warnings)
    for part in outfit.parts:
        try:
            worn.append((part, load_part(part.files)))
        except FormatError as error:
            if part.named or not worn:
                raise
            warnings.append(f"Drawn without its {part.role}: {error.problem}")
    try:
        imf = _read_imf(outfit.imf) if outfit.imf else Imf(())
    except FormatError as error:
        imf = Imf(())
        warnings.append(f"The head is always drawn in front: {error.problem}")
    return _Character(worn, imf, replace(outfit, warnings=tuple(warnings))).sprite()


@lru_cache(maxsize=256)
def _read_imf(entry: Entry) -> Imf:
    return read_imf(entry.read(), entry.source)


class _Character:
    """Timing and sounds are those of the first part, the body."""

    def __init__(self, worn: Sequence[tuple[Part, Sprite]], imf: Imf, outfit: Outfit) -> None:
        self.parts = [part for part, _ in worn]
        self.sprites = [sprite for _, sprite in worn]
        self.imf, self.outfit = imf, outfit
        self.name = " + ".join(sprite.name for sprite in self.sprites)
        self.labels = label_actions("player", len(self.sprites[0].actions))
        self.records = 0
        self.starts = []
        """For each part, how many indexed and RGBA images come before its own."""
        self.indexed = rgba = 0
        for sprite in self.sprites:
            self.starts.append((self.indexed, rgba))
            self.indexed += sprite.indexed
            rgba += len(sprite.images) - sprite.indexed
        self.image_count = self.indexed + rgba

    def sprite(self) -> Sprite:
        return Sprite(
            self.name,
            "player",
            tuple(source for sprite in self.sprites for source in sprite.sources),
            Lazy(self.image_count, self.image),
            self.indexed,
            Lazy(len(self.labels), self.action),
            self.sprites[0].events,
            self.outfit.warnings + tuple(warning for sprite in self.sprites for warning in sprite.warnings),
            one_turn=self.outfit.turn is not None or not self.can_turn(),
        )

    def image(self, number: int) -> Bitmap:
        """The indexed images of all parts come first, and then their RGBA ones."""
        is_rgba = number >= self.indexed
        number -= self.indexed * is_rgba
        owner = bisect_right(self.starts, number, key=itemgetter(is_rgba)) - 1
        sprite = self.sprites[owner]
        image = sprite.images[number - self.starts[owner][is_rgba] + sprite.indexed * is_rgba]
        return coloured(image, sprite.palette)  # each part has its own palette

    def can_turn(self) -> bool:
        """False for a body with no turns at rest, whose frames could otherwise be taken for them."""
        at_rest = zip(self.labels, self.sprites[0].actions, strict=True)
        return any(label.turns_head(len(action.frames)) for label, action in at_rest)

    def action(self, number: int) -> Action:
        label, body = self.labels[number], self.sprites[0].actions[number]
        runs = [_run(part, it, number, label) for part, it in zip(self.parts, self.sprites, strict=True)]
        body_turns = label.turns_head(len(body.frames))
        turns = range(HEAD_TURNS) if self.outfit.turn is None and body_turns else [self.outfit.turn or 0]

        def spans(turn: int) -> list[range]:
            worn = zip(self.parts, runs, strict=True)
            return [_span(part, len(run), turn, label.at_rest, body_turns) for part, run in worn]

        steps = max(map(len, spans(0))) if body.frames else 0

        def frame(place: int) -> Frame:
            turn, step = divmod(place, steps)
            shown = [span[step % len(span)] for span in spans(turns[turn])]
            return self.join([run[it] for run, it in zip(runs, shown, strict=True)], number, shown[0])

        return Action(Lazy(len(turns) * steps, frame), body.delay)

    def join(self, poses: Sequence[Frame], action: int, frame: int) -> Frame:
        """Lay the parts' frames over one another. `frame` is the body's."""
        body, order = poses[0], _ORDERS[action % 8]
        depths = [order.index(self.place(part, action, frame)) for part in self.parts]
        layers: list[Layer] = []
        for number in sorted(range(len(poses)), key=depths.__getitem__):
            part, pose = self.parts[number], poses[number]
            if self.outfit.avatar and part.role not in (*_ON_THE_NECK, "effect"):
                continue
            x, y = part.offsets[action % 8] if part.offsets else (0, 0)
            if part.role in _ON_THE_NECK and body.anchors and pose.anchors:
                x += body.anchors[0].x - pose.anchors[0].x
                y += body.anchors[0].y - pose.anchors[0].y
            for layer in pose.layers:
                if self.sprites[number].image_number(layer) is not None:
                    image = layer.image + self.starts[number][layer.image_type != INDEXED]
                    moved = Layer(layer.x + x, layer.y + y, image, *layer[3:])
                    layers.append(_scaled(moved, part.scale or self.outfit.scale))
        self.records += 1 + len(layers)
        if self.records > MAX_RECORDS:
            raise FormatError(
                self.name, f"together they pass the limit of {MAX_RECORDS:,} frames and layers."
            )
        scale = self.outfit.scale
        anchors = tuple(it._replace(x=round(it.x * scale), y=round(it.y * scale)) for it in body.anchors)
        return Frame(tuple(layers), body.event, anchors)

    def place(self, part: Part, action: int, frame: int) -> str:
        if part.role == "head" and self.imf.head_behind(action, frame):
            return "head behind"
        if action % 8 in part.directions_behind:
            return "headgear behind"
        if part.role != "garment":
            return part.role
        if part.frames_behind is None:
            behind = action % 8 not in _GARMENT_IN_FRONT
        else:
            behind = action < len(part.frames_behind) and frame in part.frames_behind[action]
        return "garment behind" if behind else "garment on top" if part.on_top else "garment"


def _run(part: Part, sprite: Sprite, action: int, label: Label) -> Sequence[Frame]:
    if not sprite.actions or (part.role == "shadow" and label.motion in ("sit", "dead")):
        return _EMPTY
    if part.role == "shadow":
        return sprite.actions[0].frames[:1] or _EMPTY
    if part.role == "effect":
        return sprite.actions[0].frames or _EMPTY
    return sprite.actions[action % len(sprite.actions)].frames or _EMPTY


def _span(part: Part, count: int, turn: int, at_rest: bool, body_turns: bool) -> range:
    """Which of a part's frames play. At rest, an animated one has several for each turn of the head."""
    each, odd = divmod(count, HEAD_TURNS)
    if part.role == "effect" or (part.role == "garment" and each and odd):  # it ignores the head's turn
        return range(count)
    if at_rest and not odd:
        return range(turn * each, (turn + 1) * each)
    return range(turn % count, turn % count + 1) if body_turns else range(count)


def _scaled(layer: Layer, scale: float) -> Layer:
    if scale == 1:
        return layer
    x, y = round(layer.x * scale), round(layer.y * scale)
    return layer._replace(x=x, y=y, scale_x=layer.scale_x * scale, scale_y=layer.scale_y * scale)
