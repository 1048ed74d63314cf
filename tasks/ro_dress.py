from gamelode.engine.context import Build
from gamelode.engine.stage import KEEP_OTHERS, Stage, Tasks
from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.actions import DRESSED, LISTED, folder_name, write_character, write_member
from gamelode.ragnarok.characters.look import KEYS
from gamelode.ragnarok.characters.opening import look_asked_for, open_wardrobe, roster_asked_for
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.sprites.motions import ALL, Motions


@Stage(
    RAGNAROK,
    f"{' '.join(KEYS)} characters animation motions iteminfo prefer only limit",
    needs=lambda settings: ["ro_dress_list"] if settings.characters else [],
    outputs=[DRESSED],
)
def task_ro_dress(build: Build) -> Tasks:
    """Draw a character as the game does, or a list of them

    Give job= and gender=, and any of head=, headgears= (back to front, with commas), garment=, weapon=,
    shield=, outfit=, bodydye= and hairdye=, as ids. item:2220 names equipment by its item. With body= in
    place of job=, each is a file. The sheets and animations go to ragnarok/dressed/.

    characters= draws each row of a CSV or JSON file, such as a server's char table, to ragnarok/characters/.
    """
    settings = build.settings
    yield KEEP_OTHERS
    if settings.characters:
        return
    look, motions = look_asked_for(settings), Motions.parse(settings.motions, ALL)
    outfit = open_wardrobe(build).outfit(look)
    name = folder_name(look, outfit)
    folder = f"{DRESSED}/{name}"
    yield {
        "name": name,
        "actions": [(write_character, [outfit, folder, settings.animation, motions])],
        "targets": [folder],
    }
    yield {"name": "_tell", "actions": [(_name_the_folder, [build, name])]}


@Stage(variables="only limit", outputs=[LISTED])
def task_ro_dress_list(build: Build) -> Tasks:
    """A still and an animation for each row of characters="""
    settings = build.settings
    motions, members = Motions.parse(settings.motions, ALL), roster_asked_for(build)
    wardrobe = open_wardrobe(build)
    for member in members:
        try:
            outfit = wardrobe.outfit(member.look)
        except GamelodeError as error:
            if build.matches(member.name):
                build.fail(GamelodeError(f"{member.place}: {error.problem}", error.hint))
            continue
        yield {
            "name": member.name,
            "actions": [(write_member, [outfit, member.name, settings.animation, motions])],
            "targets": [f"{LISTED}/{member.name}.png"],
        }
    yield {"name": "_count", "actions": [(_count, [build])]}


def _name_the_folder(build: Build, name: str) -> None:
    if name not in build.outcomes["ro_dress"].failed:
        build.conclude(f"Dressed in {build.out / DRESSED / name}")


def _count(build: Build) -> None:
    drawn, chosen = len(build.outcomes["ro_dress_list"].built), len(build.outcomes["ro_dress_list"].judged)
    build.say(f"Characters in {build.out / LISTED}: {chosen:,}, of which {drawn:,} were drawn now.")
