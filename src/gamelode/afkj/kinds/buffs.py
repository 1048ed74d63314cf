"""The buffs that the heroes' skills apply."""

from gamelode.kinds.kind import Field, Kind

KIND = Kind(
    "buffs",
    "buff",
    file="api/buffs.json",
    table="feed_buff",
    within="buffs",
    keyed=True,
    fields={
        "row": Field(column="cells", flat=lambda row: ((("", name), cell) for name, cell in row.items())),
        "name": Field(noted=False),  # it is a cell of the row
        "usedBy": Field(column=None, noted=False),
    },
    listed=False,
    order=90,
)
