-- The tables that are no kind's own. Those of the kinds are generated: see records.py.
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

CREATE TABLE feed_artifact_text (
  artifact TEXT NOT NULL REFERENCES feed_artifact (slug),
  level INTEGER NOT NULL,
  language TEXT NOT NULL REFERENCES feed_language (code),
  name TEXT,
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (artifact, level, language)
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

CREATE TABLE feed_charm_text (
  charm TEXT NOT NULL REFERENCES feed_charm (slug),
  tier INTEGER NOT NULL,  -- 1 to 4
  language TEXT NOT NULL REFERENCES feed_language (code),
  tier_name TEXT,
  description TEXT NOT NULL,
  markup TEXT NOT NULL,
  PRIMARY KEY (charm, tier, language)
);
