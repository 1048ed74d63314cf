"""Times as players read them, in the form that the patch notes use."""

import re
from datetime import datetime, timedelta
from typing import Any

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


def readable_times(value: Any, field: str = "") -> Any:
    """The value, with each time in it as its day, and its hour only if it divides the day.

    An `end` is exclusive, so one at midnight shows as the day before: the last on which the thing is open.
    """
    match value:
        case dict():
            return {name: readable_times(each, name) for name, each in value.items()}
        case list():
            return [readable_times(each, field) for each in value]
        case str() if _TIME.fullmatch(value):
            moment = datetime.fromisoformat(value)
            if moment.hour or moment.minute:
                return f"{moment:%Y-%m-%d %H:%M} UTC"
            return f"{moment - timedelta(days=field == 'end'):%Y-%m-%d} UTC"
    return value
