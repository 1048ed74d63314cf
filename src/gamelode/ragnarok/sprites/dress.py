"""Dressing a character: a body and the parts that hang on it become one sprite."""

from collections.abc import Sequence
from dataclasses import replace

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.act import INDEXED, MAX_RECORDS, Action, Frame, Layer
from gamelode.ragnarok.sprites.motions import HEAD_TURNS
from gamelode.ragnarok.sprites.sprite import Sprite


def dress(body: Sprite, parts: Sequence[Sprite]) -> Sprite:
    """The body with a head and headgears over it, back to front. Timing and sounds are the body's."""
    worn = [body, *parts]
    character = replace(
        body,
        name=" + ".join(part.name for part in worn),
        kind="player",
        sources=tuple(source for part in worn for source in part.sources),
        indexed=tuple(image for part in worn for image in part.indexed),
        rgba=tuple(image for part in worn for image in part.rgba),
        warnings=tuple(warning for part in worn for warning in part.warnings),
    )
    actions = []
    records = 0
    for number, (action, label) in enumerate(zip(body.actions, character.labels, strict=True)):
        runs = [part.actions[number % len(part.actions)].frames if part.actions else () for part in worn]
        frames = []
        for poses in _keep_in_step(runs, label.turns_head(len(action.frames))):
            frames.append(_join(worn, poses))
            records += 1 + len(frames[-1].layers)
            if records > MAX_RECORDS:
                raise FormatError(
                    character.name,
                    f"together they pass the limit of {MAX_RECORDS:,} frames and layers.",
                )
        actions.append(Action(tuple(frames), action.delay))
    return replace(character, actions=tuple(actions))


def _keep_in_step(runs: Sequence[Sequence[Frame]], turns_head: bool) -> list[list[Frame]]:
    """For each frame of the character, the frame of each part. A part with too few starts over."""
    count = len(runs[0])
    runs = [run or [Frame(())] for run in runs]
    if not turns_head:
        return [[run[number % len(run)] for run in runs] for number in range(count)]

    # An animated headgear has several frames for each turn of the head, where the body has one.
    def during(turn: int, run: Sequence[Frame]) -> Sequence[Frame]:
        each, odd = divmod(len(run), HEAD_TURNS)
        return [run[turn % len(run)]] if odd else run[turn * each : (turn + 1) * each]

    turns = [[during(turn, run) for run in runs] for turn in range(HEAD_TURNS)]
    steps = max(map(len, turns[0]))
    return [[run[step % len(run)] for run in turn] for turn in turns for step in range(steps)]


def _join(worn: Sequence[Sprite], poses: Sequence[Frame]) -> Frame:
    """Lay the parts' frames over one another, each with its first anchor on the body's."""
    body = poses[0]
    layers: list[Layer] = []
    indexed_before = rgba_before = 0
    for part, pose in zip(worn, poses, strict=True):
        x = y = 0
        if body.anchors and pose.anchors:
            x, y = body.anchors[0].x - pose.anchors[0].x, body.anchors[0].y - pose.anchors[0].y
        for layer in pose.layers:
            if part.image_number(layer) is not None:
                before = indexed_before if layer.image_type == INDEXED else rgba_before
                layers.append(layer._replace(x=layer.x + x, y=layer.y + y, image=layer.image + before))
        indexed_before += len(part.indexed)
        rgba_before += len(part.rgba)
    return replace(body, layers=tuple(layers))
