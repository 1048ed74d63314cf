CREATE TABLE feed_language (
  code TEXT PRIMARY KEY,
  terms TEXT NOT NULL  -- JSON
);
CREATE TABLE feed_keyword (
  keyword TEXT NOT NULL,
  language TEXT NOT NULL REFERENCES feed_language (code),
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (keyword, language)
);

CREATE TABLE feed_hero (
  slug TEXT PRIMARY KEY,
  codename TEXT,  -- Unit.Name
  faction TEXT,
  class TEXT,
  rarity TEXT,
  damage TEXT,
  attack_range NUMERIC,
  start_mp NUMERIC,
  charm TEXT REFERENCES feed_charm (slug)
);
CREATE TABLE feed_hero_text (
  hero TEXT NOT NULL REFERENCES feed_hero (slug),
  language TEXT NOT NULL REFERENCES feed_language (code),
  name TEXT,
  title TEXT,
  PRIMARY KEY (hero, language)
);
CREATE TABLE feed_skill (
  hero TEXT NOT NULL REFERENCES feed_hero (slug),
  slot TEXT NOT NULL,
  level INTEGER NOT NULL,
  cd NUMERIC,  -- seconds; 9999 and up means no timer
  init_cd NUMERIC,
  range NUMERIC,  -- tiles
  PRIMARY KEY (hero, slot, level)
);
CREATE TABLE feed_skill_text (
  hero TEXT NOT NULL REFERENCES feed_hero (slug),
  slot TEXT NOT NULL,
  level INTEGER NOT NULL,
  language TEXT NOT NULL REFERENCES feed_language (code),
  name TEXT,
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (hero, slot, level, language)
);
CREATE TABLE feed_refinement_text (
  hero TEXT NOT NULL REFERENCES feed_hero (slug),
  tier INTEGER NOT NULL,
  language TEXT NOT NULL REFERENCES feed_language (code),
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (hero, tier, language)
);
CREATE TABLE feed_buff (
  id INTEGER PRIMARY KEY,
  name TEXT,
  cells TEXT NOT NULL  -- its SkillBuff row, as JSON
);
CREATE TABLE feed_buff_use (
  buff INTEGER NOT NULL REFERENCES feed_buff (id),
  hero TEXT NOT NULL REFERENCES feed_hero (slug),
  slot TEXT NOT NULL,
  level INTEGER NOT NULL
);

CREATE TABLE feed_artifact (
  slug TEXT PRIMARY KEY,
  fairy_id INTEGER,
  artifact_set TEXT,
  season_type INTEGER,
  stat_bonuses TEXT  -- JSON
);
CREATE TABLE feed_artifact_text (
  artifact TEXT NOT NULL REFERENCES feed_artifact (slug),
  level INTEGER NOT NULL,
  language TEXT NOT NULL REFERENCES feed_language (code),
  name TEXT,
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (artifact, level, language)
);

CREATE TABLE feed_phantimal (
  slug TEXT PRIMARY KEY,
  camp_slot INTEGER,
  season_type INTEGER,
  damage_type TEXT,
  attack_range NUMERIC
);
CREATE TABLE feed_phantimal_text (
  phantimal TEXT NOT NULL REFERENCES feed_phantimal (slug),
  language TEXT NOT NULL REFERENCES feed_language (code),
  name TEXT,
  faction TEXT,
  PRIMARY KEY (phantimal, language)
);
CREATE TABLE feed_phantimal_skill_text (
  phantimal TEXT NOT NULL REFERENCES feed_phantimal (slug),
  skill INTEGER NOT NULL,  -- from 1
  level INTEGER NOT NULL,
  language TEXT NOT NULL REFERENCES feed_language (code),
  name TEXT,
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (phantimal, skill, level, language)
);

CREATE TABLE feed_charm (
  slug TEXT PRIMARY KEY
);
CREATE TABLE feed_charm_text (
  charm TEXT NOT NULL REFERENCES feed_charm (slug),
  tier INTEGER NOT NULL,  -- 1 to 4
  language TEXT NOT NULL REFERENCES feed_language (code),
  tier_name TEXT,
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (charm, tier, language)
);
