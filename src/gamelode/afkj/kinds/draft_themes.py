"""The draft's themes, each with the heroes that it strengthens, weakens or bans."""

from gamelode.kinds.kind import Field, Kind, Link

KIND = Kind(
    "draft-themes",
    "draft theme",
    file="wiki/data/{language}/modes.json",
    file_model="gamelode.afkj.wiki.models:Modes",
    within="draftThemes",
    table="wiki_draft_theme",
    record="gamelode.afkj.wiki.models:DraftTheme",
    keyed=True,
    title=lambda theme: theme["name"] or f"Draft theme {theme['id']}",
    fields={
        "name": Field(text=True),
        "description": Field(text=True, searched=True),
        "modifiers": Field(link=Link("heroes", back="Draft themes", key="hero")),
    },
    order=65,
)
