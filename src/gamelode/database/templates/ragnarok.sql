-- The tables that are no kind's own. Those of the kinds are generated: see records.py.
CREATE TABLE ro_asset (
  path TEXT PRIMARY KEY,  -- in the client
  kind TEXT NOT NULL,  -- icon, picture, sprite, model, texture or sound
  output TEXT,  -- under out: its PNG, or its sprite folder
  missing BOOLEAN NOT NULL  -- a model or texture that a map names and the client lacks
);

CREATE TABLE ro_skill_requirement (
  skill INTEGER NOT NULL REFERENCES ro_skill (id),
  requires INTEGER NOT NULL REFERENCES ro_skill (id),
  level INTEGER NOT NULL
);

CREATE TABLE ro_drop (
  monster INTEGER NOT NULL REFERENCES ro_monster (id),
  item INTEGER NOT NULL REFERENCES ro_item (id),
  rate INTEGER NOT NULL,  -- in 1/10,000, as the server's table gives it
  chance INTEGER NOT NULL,  -- the same, after the server's multipliers
  mvp BOOLEAN NOT NULL  -- a prize for the MVP's killer
);
CREATE TABLE ro_shop_item (
  shop TEXT NOT NULL,  -- a unique_name of ro_shop
  item INTEGER NOT NULL REFERENCES ro_item (id),
  price INTEGER NOT NULL
);
CREATE INDEX ro_drop_by_monster ON ro_drop (monster);
CREATE INDEX ro_drop_by_item ON ro_drop (item);
CREATE INDEX ro_shop_item_by_shop ON ro_shop_item (shop);
CREATE INDEX ro_shop_item_by_item ON ro_shop_item (item);

CREATE TABLE ro_map (
  name TEXT PRIMARY KEY,
  display_name TEXT,
  width INTEGER,  -- in cells
  height INTEGER,
  walkable_cells INTEGER
);
CREATE TABLE ro_map_object (
  map TEXT NOT NULL REFERENCES ro_map (name),
  kind TEXT NOT NULL,  -- model, light, sound or effect
  name TEXT,
  asset TEXT REFERENCES ro_asset (path),
  x INTEGER,  -- its cell, from the south-west corner
  y INTEGER
);
CREATE TABLE ro_map_asset (
  map TEXT NOT NULL REFERENCES ro_map (name),
  asset TEXT NOT NULL REFERENCES ro_asset (path),
  PRIMARY KEY (map, asset)
);
CREATE TABLE ro_model_texture (
  model TEXT NOT NULL REFERENCES ro_asset (path),
  texture TEXT NOT NULL REFERENCES ro_asset (path),
  PRIMARY KEY (model, texture)
);
CREATE INDEX ro_map_object_by_map ON ro_map_object (map);
CREATE INDEX ro_map_object_by_asset ON ro_map_object (asset);
CREATE INDEX ro_map_asset_by_asset ON ro_map_asset (asset);
CREATE INDEX ro_model_texture_by_texture ON ro_model_texture (texture);

CREATE TABLE ro_asset_use (
  asset TEXT NOT NULL REFERENCES ro_asset (path),
  kind TEXT NOT NULL,  -- of its user, such as item, monster, map or model
  id,  -- the user's id, or a map's or model's name
  name TEXT
);
CREATE INDEX ro_asset_use_by_asset ON ro_asset_use (asset);
