"""Anything that the server can place on a map, other than a player."""

from gamelode.kinds import Field, Kind

KIND = Kind(
    "jobs",
    "job",
    label="NPCs and others",
    file="ragnarok/data/jobs.json",
    table="ro_job",
    record="gamelode.ragnarok.tables.models:Job",
    shown=lambda job: job["kind"] != "monster",
    fields={"constant": Field(searched=True)},
    order=12,
)
