"""`import.xml`, in the format that Special:Import takes."""

from collections.abc import Iterable
from xml.etree import ElementTree

from gamelode.afkj.wiki.index import MARK, Page

IMPORTED = "imported"
"""The summary of each revision, after the mark."""

_SCHEMA = "http://www.mediawiki.org/xml/export-0.11/"
_FORMATS = {"wikitext": "text/x-wiki", "json": "application/json", "Scribunto": "text/plain"}

_LONG_AGO = "2001-01-15T00:00:00Z"
"""An imported revision becomes the current one only if it is the latest, so no editor's is displaced.
Special:Import adds a revision of today, so a second import only adds pages: updates are `wiki_push`'s."""


def import_xml(pages: Iterable[tuple[Page, bytes]]) -> bytes:
    root = ElementTree.Element("mediawiki", {"xmlns": _SCHEMA, "version": "0.11", "xml:lang": "en"})
    for page, text in pages:
        entry = _add(root, "page", title=page.title, ns=str(page.namespace))
        revision = _add(entry, "revision", timestamp=_LONG_AGO)
        _add(revision, "contributor", username="Gamelode")
        _fill(revision, comment=f"{MARK} {IMPORTED}", model=page.model, format=_FORMATS[page.model])
        ElementTree.SubElement(revision, "text", {"xml:space": "preserve"}).text = text.decode().rstrip()
    ElementTree.indent(root)
    encoded: bytes = ElementTree.tostring(root, "utf-8")
    return encoded + b"\n"


def _add(parent: ElementTree.Element, tag: str, **children: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag)
    _fill(element, **children)
    return element


def _fill(element: ElementTree.Element, **children: str) -> None:
    for tag, text in children.items():
        ElementTree.SubElement(element, tag).text = text
