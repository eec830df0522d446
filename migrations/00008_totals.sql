-- Totals by month and by day, so that a report on a period reads few rows or none.
-- tally fills them as it upgrades a file, in Go, which is several times quicker than GROUP BY.

-- +goose Up
PRAGMA user_version = 8;

CREATE TABLE tally_flavor_months (
  -- Derived: dated sales, summed by month and flavor.
  month  TEXT NOT NULL, -- YYYY-MM
  flavor TEXT NOT NULL,
  rows   INTEGER NOT NULL,
  scoops INTEGER NOT NULL,
  PRIMARY KEY (month, flavor)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_flavor_months_emptied AFTER UPDATE ON tally_flavor_months WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM tally_flavor_months WHERE month = NEW.month AND flavor = NEW.flavor;
END;
-- +goose StatementEnd

CREATE TABLE tally_sales_months (
  -- Derived: dated sales, summed by month, kiosk and flavor.
  month  TEXT NOT NULL, -- YYYY-MM
  kiosk  TEXT NOT NULL,
  flavor TEXT NOT NULL,
  rows   INTEGER NOT NULL,
  scoops INTEGER NOT NULL,
  PRIMARY KEY (month, kiosk, flavor)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_sales_months_emptied AFTER UPDATE ON tally_sales_months WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM tally_sales_months WHERE month = NEW.month AND kiosk = NEW.kiosk AND flavor = NEW.flavor;
END;
-- +goose StatementEnd

CREATE TABLE tally_diary_days (
  -- Derived: dated workouts, summed by day and type.
  date     TEXT NOT NULL,
  type     TEXT NOT NULL,
  rows     INTEGER NOT NULL,
  known    INTEGER NOT NULL,
  distance INTEGER NOT NULL,
  PRIMARY KEY (date, type)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_diary_days_emptied AFTER UPDATE ON tally_diary_days WHEN NEW.rows = 0 AND NEW.known = 0 AND NEW.distance = 0 BEGIN
  DELETE FROM tally_diary_days WHERE date = NEW.date AND type = NEW.type;
END;
-- +goose StatementEnd

CREATE TABLE tally_diary_months (
  -- Derived: dated workouts, summed by month, runner and type.
  month    TEXT NOT NULL, -- YYYY-MM
  runner   TEXT NOT NULL,
  type     TEXT NOT NULL,
  rows     INTEGER NOT NULL,
  known    INTEGER NOT NULL,
  distance INTEGER NOT NULL,
  PRIMARY KEY (month, runner, type)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_diary_months_emptied AFTER UPDATE ON tally_diary_months WHEN NEW.rows = 0 AND NEW.known = 0 AND NEW.distance = 0 BEGIN
  DELETE FROM tally_diary_months WHERE month = NEW.month AND runner = NEW.runner AND type = NEW.type;
END;
-- +goose StatementEnd

CREATE TABLE tally_visit_days (
  -- Derived: dated visits, summed by day.
  date  TEXT NOT NULL,
  rows  INTEGER NOT NULL,
  views INTEGER NOT NULL,
  PRIMARY KEY (date)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_visit_days_emptied AFTER UPDATE ON tally_visit_days WHEN NEW.rows = 0 AND NEW.views = 0 BEGIN
  DELETE FROM tally_visit_days WHERE date = NEW.date;
END;
-- +goose StatementEnd

CREATE TABLE tally_visit_months (
  -- Derived: dated visits, summed by month and page.
  month     TEXT NOT NULL, -- YYYY-MM
  page_code TEXT NOT NULL,
  rows      INTEGER NOT NULL,
  views     INTEGER NOT NULL,
  PRIMARY KEY (month, page_code)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_visit_months_emptied AFTER UPDATE ON tally_visit_months WHEN NEW.rows = 0 AND NEW.views = 0 BEGIN
  DELETE FROM tally_visit_months WHERE month = NEW.month AND page_code = NEW.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_dated_sales_change INSTEAD OF INSERT ON tally_sales_change WHEN NEW.date IS NOT NULL BEGIN
  INSERT INTO tally_flavor_months
  VALUES (substr(NEW.date, 1, 7), NEW.flavor, NEW.sign, NEW.sign * NEW.scoops)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, scoops = scoops + excluded.scoops;
  INSERT INTO tally_sales_months
  VALUES (substr(NEW.date, 1, 7), NEW.kiosk, NEW.flavor, NEW.sign, NEW.sign * NEW.scoops)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, scoops = scoops + excluded.scoops;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_dated_diary_change INSTEAD OF INSERT ON tally_diary_change WHEN NEW.date IS NOT NULL BEGIN
  INSERT INTO tally_diary_days
  VALUES (NEW.date, NEW.type, NEW.sign, NEW.sign * (NEW.distance IS NOT NULL), NEW.sign * coalesce(NEW.distance, 0))
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, known = known + excluded.known, distance = distance + excluded.distance;
  INSERT INTO tally_diary_months
  VALUES (substr(NEW.date, 1, 7), NEW.runner, NEW.type, NEW.sign, NEW.sign * (NEW.distance IS NOT NULL), NEW.sign * coalesce(NEW.distance, 0))
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, known = known + excluded.known, distance = distance + excluded.distance;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_dated_visits_change INSTEAD OF INSERT ON tally_visits_change WHEN NEW.date IS NOT NULL BEGIN
  INSERT INTO tally_visit_days
  VALUES (NEW.date, NEW.sign, NEW.sign * NEW.views)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, views = views + excluded.views;
  INSERT INTO tally_visit_months
  VALUES (substr(NEW.date, 1, 7), NEW.page_code, NEW.sign, NEW.sign * NEW.views)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, views = views + excluded.views;
END;
-- +goose StatementEnd

-- A user's trigger may delete or change a new row before tally's has counted it,
-- so a total can pass through zero rows. It goes only when nothing at all is left.
DROP TRIGGER IF EXISTS sales_totals_emptied;
DROP TRIGGER IF EXISTS flavor_totals_emptied;
DROP TRIGGER IF EXISTS sales_days_emptied;
DROP TRIGGER IF EXISTS diary_totals_emptied;
DROP TRIGGER IF EXISTS visit_totals_changed;
DROP TRIGGER IF EXISTS row_blocks_emptied;

-- +goose StatementBegin
CREATE TRIGGER sales_totals_emptied AFTER UPDATE ON sales_totals WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM sales_totals WHERE flavor = NEW.flavor AND kiosk = NEW.kiosk;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavor_totals_emptied AFTER UPDATE ON flavor_totals WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM flavor_totals WHERE flavor = NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_days_emptied AFTER UPDATE ON sales_days WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM sales_days WHERE date = NEW.date AND flavor = NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_totals_emptied AFTER UPDATE ON diary_totals WHEN NEW.rows = 0 AND NEW.known = 0 AND NEW.distance = 0 BEGIN
  DELETE FROM diary_totals WHERE runner = NEW.runner AND type = NEW.type;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_changed AFTER UPDATE ON visit_totals BEGIN
  UPDATE page_bigrams SET views = NEW.views WHERE page_code = NEW.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_emptied AFTER UPDATE ON visit_totals WHEN NEW.rows = 0 AND NEW.views = 0 BEGIN
  DELETE FROM visit_totals WHERE page_code = NEW.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER row_blocks_emptied AFTER UPDATE ON row_blocks
WHEN NEW.rows = 0 AND NOT EXISTS (
  SELECT 1 FROM sales WHERE NEW.table_name = 'sales' AND id BETWEEN NEW.block << 12 AND (NEW.block << 12) + 4095
  UNION ALL
  SELECT 1 FROM diary WHERE NEW.table_name = 'diary' AND id BETWEEN NEW.block << 12 AND (NEW.block << 12) + 4095
  UNION ALL
  SELECT 1 FROM visits WHERE NEW.table_name = 'visits' AND id BETWEEN NEW.block << 12 AND (NEW.block << 12) + 4095
) BEGIN
  DELETE FROM row_blocks WHERE table_name = NEW.table_name AND block = NEW.block;
END;
-- +goose StatementEnd
