"""Checking a record against its `Entity`, with pydantic's compiled core alone.

Importing pydantic itself, and having it study the classes, takes longer than checking a client's items.
"""

from copy import deepcopy
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic_core import CoreSchema, SchemaValidator, core_schema

_SIMPLE: dict[object, CoreSchema] = {
    bool: core_schema.bool_schema(),
    int: core_schema.int_schema(),
    float: core_schema.float_schema(),
    str: core_schema.str_schema(),
    Any: core_schema.no_info_plain_validator_function(deepcopy),  # so that no record shares a part of a table
}


def validator(entity: Any) -> SchemaValidator:
    """It gives a new dict, with the fields in the entity's order."""
    return SchemaValidator(_schema(entity))


def _schema(hint: Any) -> CoreSchema:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    if is_dataclass(hint):
        return _entity_schema(hint)
    if origin is Literal:
        return core_schema.literal_schema([*parts])
    if origin is list:
        return core_schema.list_schema(*map(_schema, parts))
    if origin is dict:
        return core_schema.dict_schema(*map(_schema, parts))
    if origin in (Union, UnionType):
        either = core_schema.union_schema([_schema(part) for part in parts if part is not NoneType])
        return core_schema.nullable_schema(either) if NoneType in parts else either
    raise TypeError(f"A field of an Entity cannot be of the type {hint}.")


def _entity_schema(entity: Any) -> CoreSchema:
    hints, key = get_type_hints(entity), entity.__pydantic_config__["alias_generator"]
    keys = {key(it.name): core_schema.typed_dict_field(_schema(hints[it.name])) for it in fields(entity)}
    return core_schema.typed_dict_schema(keys, extra_behavior="forbid")
