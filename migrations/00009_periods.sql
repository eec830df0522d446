-- Totals by month and by day, so that a report on a period reads few rows or none.
-- tally fills them as it upgrades a file, in Go, which is several times quicker than GROUP BY.

-- +goose Up
PRAGMA user_version = 9;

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
