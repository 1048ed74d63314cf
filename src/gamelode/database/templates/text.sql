CREATE TABLE text_language (
  code TEXT PRIMARY KEY,
  name TEXT
);
CREATE TABLE text (
  id INTEGER PRIMARY KEY,  -- of this file only
  language TEXT NOT NULL REFERENCES text_language (code),
  key TEXT NOT NULL,  -- digits, too many for an integer
  text TEXT NOT NULL
);
-- Datasette finds the index by this spelling of the content option.
CREATE VIRTUAL TABLE text_fts USING FTS5 (
  text, language UNINDEXED, key UNINDEXED,
  content="text", content_rowid=id,
  tokenize="unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
-- The bytes gathered in memory before each write. More means fewer merges.
INSERT INTO text_fts (text_fts, rank) VALUES ('hashsize', 64000000);
