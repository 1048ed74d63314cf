"""Items."""

from gamelode.kinds import Field, Kind

KIND = Kind(
    "items",
    "item",
    file="ragnarok/data/items.json",
    table="ro_item",
    record="gamelode.ragnarok.tables.models:Item",
    title=lambda item: f"{item['name']} [{item['slots']}]" if item["slots"] else item["name"],
    fields={"resourceName": Field(searched=True), "viewId": Field("view ID")},
    order=10,
)
