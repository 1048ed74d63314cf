"""An achievement's title and buff, which its record gives only as ids."""

from collections.abc import Mapping

import orjson

from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.ragnarok.tables.rows import by_number
from gamelode.site.content.graph import Graph, link
from gamelode.site.content.markup import plain

_TITLES = "ragnarok/tables/title_tbl.json"


def name_rewards(graph: Graph, achievements: Mapping[str, Json], job: Job) -> None:
    """Call it after `link_records`, which links the items."""
    titles = by_number(orjson.loads(job.read(_TITLES) or b"{}"))
    for key, node in graph["achievements"].items():
        item, title, buff = (achievements[key]["rewards"][part] for part in ("item", "title", "buff"))
        lines = []
        if item and str(item) not in graph["items"]:
            lines.append(f"Unlisted item #{item}")
        if isinstance(name := titles.get(title), str):
            lines.append(f"The title “{plain(name)}”")
            node.card.aliases.append(plain(name))
        elif title:
            lines.append(f"Unlisted title #{title}")
        if status := graph["statuses"].get(str(buff)):
            link(node, "Rewards", status, "Reward of", "As a buff")
        elif buff:
            lines.append(f"Unlisted buff #{buff}")
        node.facts.pop("Rewards", None)
        if lines:
            node.facts["Rewards"] = "\n".join(lines)
