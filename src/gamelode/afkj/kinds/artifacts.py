"""The permanent artifacts and this season's."""

from gamelode.afkj.rules.flattening import flat_levels
from gamelode.kinds.kind import Field, Kind

KIND = Kind(
    "artifacts",
    "artifact",
    file="api/{language}/artifacts.json",
    table="feed_artifact",
    text_table="feed_artifact_name",  # feed_artifact_text holds its levels
    within="artifacts",
    keyed=True,
    key=("slug",),
    note=lambda artifact: artifact["set"],
    fields={
        "name": Field(text=True),
        "set": Field(column="artifact_set"),
        "statBonuses": Field(flat=lambda bonuses: ((("", each["stat"]), each["value"]) for each in bonuses)),
        "levels": Field(column=None, searched=True, flat=flat_levels),
    },
    order=20,
)
