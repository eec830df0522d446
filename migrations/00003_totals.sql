-- Running totals. Reports read these, so their cost does not grow with rows.

-- +goose Up
PRAGMA user_version = 3;

CREATE TABLE names (
  -- Derived: each spelling in use. Spellings with one key are one name, which
  -- is printed as it was loaded.
  kind    TEXT NOT NULL,    -- kiosk, flavor, runner or type
  name    TEXT NOT NULL,
  key     TEXT NOT NULL,    -- case-folded, in one normal form, singly spaced
  rows    INTEGER NOT NULL, -- rows of sales or diary with this spelling
  by_hand INTEGER NOT NULL, -- 1 if an edit brought this spelling, and 0 if a load did
  pending INTEGER NOT NULL, -- 1 while key is SQL's guess: lower() knows only ASCII
  PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX names_by_key ON names (kind, key, by_hand);
CREATE INDEX names_pending ON names (pending) WHERE pending;

CREATE TABLE sales_totals (
  -- Derived: sales, summed by kiosk and flavor.
  kiosk  TEXT NOT NULL,
  flavor TEXT NOT NULL,
  rows   INTEGER NOT NULL,
  scoops INTEGER NOT NULL,
  PRIMARY KEY (kiosk, flavor)
) STRICT, WITHOUT ROWID;

CREATE TABLE flavor_totals (
  -- Derived: sales, summed by flavor.
  flavor TEXT NOT NULL PRIMARY KEY,
  rows   INTEGER NOT NULL,
  scoops INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sales_days (
  -- Derived: dated sales, summed by day and flavor.
  date   TEXT NOT NULL,
  flavor TEXT NOT NULL,
  rows   INTEGER NOT NULL,
  scoops INTEGER NOT NULL,
  PRIMARY KEY (date, flavor)
) STRICT, WITHOUT ROWID;

CREATE TABLE diary_totals (
  -- Derived: diary, summed by runner and type.
  runner   TEXT NOT NULL,
  type     TEXT NOT NULL,
  rows     INTEGER NOT NULL,
  known    INTEGER NOT NULL, -- rows that have a distance
  distance INTEGER NOT NULL, -- metres
  PRIMARY KEY (runner, type)
) STRICT, WITHOUT ROWID;

CREATE TABLE visit_totals (
  -- Derived: visits, summed by page.
  page_code TEXT NOT NULL PRIMARY KEY,
  rows      INTEGER NOT NULL,
  views     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE page_bigrams (
  -- Derived: the pairs of neighbouring words in each page's title.
  first     TEXT NOT NULL,
  second    TEXT NOT NULL,
  page_code TEXT NOT NULL,
  times     INTEGER NOT NULL, -- positions in the title that hold this pair
  views     INTEGER NOT NULL, -- copied from visit_totals, which saves the report a join
  PRIMARY KEY (first, second, page_code)
) STRICT, WITHOUT ROWID;

CREATE INDEX page_bigrams_by_page ON page_bigrams (page_code);

CREATE TABLE pending_pages (
  -- Derived: pages whose title is not yet in page_bigrams, since SQL cannot
  -- split words. Reports allow for them, and tally's next write splits them.
  page_code TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE row_blocks (
  -- Derived: the dates in each run of 4,096 ids. A report on a period reads
  -- only the blocks that touch it, so no table needs an index on date.
  table_name TEXT NOT NULL,
  block      INTEGER NOT NULL, -- id >> 12
  rows       INTEGER NOT NULL,
  undated    INTEGER NOT NULL, -- rows without a date
  first_date TEXT,             -- no row is earlier; deleting rows does not narrow the span
  last_date  TEXT,             -- no row is later
  PRIMARY KEY (table_name, block)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER names_emptied AFTER UPDATE OF rows ON names
WHEN NEW.rows = 0 AND NOT (NEW.kind = 'flavor' AND NEW.name IN (SELECT name FROM flavors)) BEGIN
  DELETE FROM names WHERE kind = NEW.kind AND name = NEW.name;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_totals_emptied AFTER UPDATE ON sales_totals WHEN NEW.rows = 0 BEGIN
  DELETE FROM sales_totals WHERE flavor = NEW.flavor AND kiosk = NEW.kiosk;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavor_totals_emptied AFTER UPDATE ON flavor_totals WHEN NEW.rows = 0 BEGIN
  DELETE FROM flavor_totals WHERE flavor = NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_days_emptied AFTER UPDATE ON sales_days WHEN NEW.rows = 0 BEGIN
  DELETE FROM sales_days WHERE date = NEW.date AND flavor = NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_totals_emptied AFTER UPDATE ON diary_totals WHEN NEW.rows = 0 BEGIN
  DELETE FROM diary_totals WHERE runner = NEW.runner AND type = NEW.type;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER row_blocks_emptied AFTER UPDATE ON row_blocks WHEN NEW.rows = 0 BEGIN
  DELETE FROM row_blocks WHERE table_name = NEW.table_name AND block = NEW.block;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_added AFTER INSERT ON visit_totals BEGIN
  UPDATE page_bigrams SET views = NEW.views WHERE page_code = NEW.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_changed AFTER UPDATE ON visit_totals BEGIN
  UPDATE page_bigrams SET views = NEW.views WHERE page_code = NEW.page_code;
  DELETE FROM visit_totals WHERE page_code = NEW.page_code AND rows = 0;
END;
-- +goose StatementEnd
