CREATE TABLE raw_table (
  name TEXT PRIMARY KEY,  -- under raw/tables/
  sql_name TEXT NOT NULL,  -- the table here that holds its rows
  row_count INTEGER NOT NULL
);
CREATE TABLE text_cell (
  cell TEXT PRIMARY KEY,  -- every string in the game's tables
  key TEXT NOT NULL  -- under which the languages would file it
) WITHOUT ROWID;
CREATE INDEX text_cell_by_key ON text_cell (key);
CREATE VIEW translation AS
  SELECT cell, key, language, text FROM text_cell JOIN text USING (key);
