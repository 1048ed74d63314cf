"""`out/wiki/`: whole entities as data and as pages, and the push that brings a wiki up to date."""
