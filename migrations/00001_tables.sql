-- The five tables. They are the truth; everything else derives from them or
-- records where their rows came from.

-- +goose Up
PRAGMA application_id = 1952541817; -- "taly"
PRAGMA user_version = 1;

CREATE TABLE flavors (
  -- The flavors that top-flavors ranks. The first sale of a flavor lists it.
  name    TEXT NOT NULL UNIQUE CONSTRAINT name_is_not_blank CHECK (trim(name) <> ''),
  id      INTEGER PRIMARY KEY,
  load_id INTEGER -- the load that first named it; NULL if added by hand
) STRICT;

CREATE TABLE sales (
  -- One row per sale. Identical rows are separate sales.
  kiosk   TEXT NOT NULL CONSTRAINT kiosk_is_not_blank CHECK (trim(kiosk) <> ''),
  flavor  TEXT NOT NULL CONSTRAINT flavor_is_not_blank CHECK (trim(flavor) <> ''),
  scoops  INTEGER NOT NULL, -- negative for a refund
  date    TEXT CONSTRAINT date_is_yyyy_mm_dd CHECK (date IS date(date, '+0 days')), -- NULL if unknown
  id      INTEGER PRIMARY KEY,
  load_id INTEGER -- loads.id; NULL if added by hand
) STRICT;

CREATE TABLE diary (
  -- One row per workout.
  runner   TEXT NOT NULL CONSTRAINT runner_is_not_blank CHECK (trim(runner) <> ''),
  type     TEXT NOT NULL CONSTRAINT type_is_not_blank CHECK (trim(type) <> ''),
  distance INTEGER CONSTRAINT distance_is_not_negative CHECK (distance >= 0), -- metres; NULL if unknown
  date     TEXT CONSTRAINT date_is_yyyy_mm_dd CHECK (date IS date(date, '+0 days')), -- NULL if unknown
  id       INTEGER PRIMARY KEY,
  load_id  INTEGER -- loads.id; NULL if added by hand
) STRICT;

CREATE TABLE pages (
  -- The site's catalogue: the current title of each page.
  page_code TEXT NOT NULL UNIQUE, -- compared exactly; a URL is stored as its path
  title     TEXT NOT NULL DEFAULT '',
  id        INTEGER PRIMARY KEY,
  load_id   INTEGER -- the load that gave this title; NULL if added by hand
) STRICT;

CREATE TABLE visits (
  -- One row per visit, or per count of visits. The page need not be catalogued.
  visit_id  TEXT, -- as the file gave it; need not be unique
  page_code TEXT NOT NULL,
  date      TEXT CONSTRAINT date_is_yyyy_mm_dd CHECK (date IS date(date, '+0 days')), -- NULL if unknown
  views     INTEGER NOT NULL DEFAULT 1 CONSTRAINT views_is_not_negative CHECK (views >= 0), -- times the visit counts
  id        INTEGER PRIMARY KEY,
  load_id   INTEGER -- loads.id; NULL if added by hand
) STRICT;
