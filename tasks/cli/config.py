"""The model of `config.json`: the stored variables and the feed's own settings, side by side."""

from typing import Any, Literal

from pydantic import Field, ValidationError, create_model

from gamelode.afkj.feed.config import FeedConfig
from gamelode.engine.settings import VARIABLES
from gamelode.errors import GamelodeError, did_you_mean

_FIELDS: dict[str, Any] = {
    name: (variable.type, Field(variable.default, description=variable.metadata["meaning"]))
    for name, variable in VARIABLES.items()
    if variable.metadata["stored"]
}


class _Header(FeedConfig):
    json_schema: str | None = Field(None, alias="$schema")
    """Lets an editor complete and check the file."""
    format_version: Literal[1] = 1


Config = create_model(
    "Config", __base__=_Header, __doc__="gamelode's settings. Every key is optional.", **_FIELDS
)


def validate(stored: dict[str, Any], path: str) -> dict[str, Any]:
    """The settings that the file gives, as JSON. All its faults come in one error."""
    if isinstance(version := stored.get("formatVersion"), int) and version > 1:
        raise GamelodeError(
            f"{path} has formatVersion {version}, from a later gamelode.", "Upgrade gamelode."
        )
    try:
        config = Config.model_validate(stored, by_name=False)
    except ValidationError as error:
        faults = [_describe(fault) for fault in error.errors()]
        raise GamelodeError(f"{path}: {faults[0]}", "\n".join(faults[1:])) from None
    return config.model_dump(mode="json", exclude_unset=True, exclude={"json_schema", "format_version"})


def _describe(fault: Any) -> str:
    where = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        schema = Config.model_json_schema()
        models = [schema] if len(fault["loc"]) == 1 else schema.get("$defs", {}).values()
        keys = [key for model in models for key in model.get("properties", ())]
        hint = did_you_mean(fault["loc"][-1], keys, f"The keys are: {', '.join(keys)}.")
        return f"there is no key {where!r}. {hint}"
    plain = {"tuple_type": "Input should be a list", "path_type": "Input should be a path, in quotes"}
    return f"{where}: {plain.get(fault['type'], fault['msg'])}; found {fault['input']!r:.80}."
