"""Brings a MediaWiki up to date with `out/wiki/`, around its editors' work."""
