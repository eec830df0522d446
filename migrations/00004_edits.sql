-- Triggers that carry edits made in sqlite3 into the running totals. A load
-- sums in Go instead, and drops the triggers on its table while it runs.
--
-- They use upserts, never OR IGNORE: the conflict clause of the user's own
-- statement would override that.

-- +goose Up
PRAGMA user_version = 4;

CREATE VIEW tally_name_change (kind, name, sign) AS
  -- Holds nothing. Triggers insert into the tally_ views to share one body.
  SELECT '', '', 0 WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_name_change INSTEAD OF INSERT ON tally_name_change BEGIN
  INSERT INTO names
  VALUES (NEW.kind, NEW.name, lower(trim(NEW.name)), NEW.sign, 1, NEW.name GLOB '*[^ -~]*' OR instr(NEW.name, '  '))
  ON CONFLICT (kind, name) DO UPDATE SET rows = rows + NEW.sign;
END;
-- +goose StatementEnd

CREATE VIEW tally_block_change (table_name, id, date, sign) AS SELECT '', 0, '', 0 WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_block_change INSTEAD OF INSERT ON tally_block_change BEGIN
  INSERT INTO row_blocks
  VALUES (NEW.table_name, NEW.id >> 12, NEW.sign, NEW.sign * (NEW.date IS NULL), NEW.date, NEW.date)
  ON CONFLICT DO UPDATE SET
    rows = rows + NEW.sign,
    undated = undated + excluded.undated,
    first_date = coalesce(min(first_date, NEW.date), first_date, NEW.date),
    last_date = coalesce(max(last_date, NEW.date), last_date, NEW.date);
END;
-- +goose StatementEnd

CREATE VIEW tally_flavor_sold (name) AS SELECT '' WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_flavor_sold INSTEAD OF INSERT ON tally_flavor_sold BEGIN
  INSERT INTO flavors (name)
  SELECT NEW.name
  WHERE NOT EXISTS (
    SELECT 1
    FROM names AS sold
    JOIN names AS same ON same.kind = 'flavor' AND same.key = sold.key
    JOIN flavors ON flavors.name = same.name
    WHERE sold.kind = 'flavor' AND sold.name = NEW.name
  );
END;
-- +goose StatementEnd

CREATE VIEW tally_sales_change (id, kiosk, flavor, scoops, date, sign) AS SELECT 0, '', '', 0, '', 0 WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_sales_change INSTEAD OF INSERT ON tally_sales_change BEGIN
  INSERT INTO tally_name_change VALUES ('kiosk', NEW.kiosk, NEW.sign), ('flavor', NEW.flavor, NEW.sign);
  INSERT INTO sales_totals
  VALUES (NEW.kiosk, NEW.flavor, NEW.sign, NEW.sign * NEW.scoops)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, scoops = scoops + excluded.scoops;
  INSERT INTO flavor_totals
  VALUES (NEW.flavor, NEW.sign, NEW.sign * NEW.scoops)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, scoops = scoops + excluded.scoops;
  INSERT INTO sales_days
  SELECT NEW.date, NEW.flavor, NEW.sign, NEW.sign * NEW.scoops WHERE NEW.date IS NOT NULL
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, scoops = scoops + excluded.scoops;
  INSERT INTO tally_block_change VALUES ('sales', NEW.id, NEW.date, NEW.sign);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_inserted AFTER INSERT ON sales BEGIN
  INSERT INTO tally_sales_change VALUES (NEW.id, NEW.kiosk, NEW.flavor, NEW.scoops, NEW.date, 1);
  INSERT INTO tally_flavor_sold SELECT NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_updated AFTER UPDATE ON sales BEGIN
  -- Adding first keeps a name that stays in use from being dropped.
  INSERT INTO tally_sales_change VALUES (NEW.id, NEW.kiosk, NEW.flavor, NEW.scoops, NEW.date, 1);
  INSERT INTO tally_sales_change VALUES (OLD.id, OLD.kiosk, OLD.flavor, OLD.scoops, OLD.date, -1);
  INSERT INTO tally_flavor_sold SELECT NEW.flavor WHERE NEW.flavor <> OLD.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_deleted AFTER DELETE ON sales BEGIN
  INSERT INTO tally_sales_change VALUES (OLD.id, OLD.kiosk, OLD.flavor, OLD.scoops, OLD.date, -1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_id_is_free BEFORE INSERT ON sales
WHEN NEW.id <> -1 AND NEW.id IN (SELECT id FROM sales) BEGIN
  -- REPLACE would delete the old row without running a trigger.
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_id_is_kept BEFORE UPDATE ON sales WHEN NEW.id IS NOT OLD.id BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id');
END;
-- +goose StatementEnd

CREATE VIEW tally_diary_change (id, runner, type, distance, date, sign) AS SELECT 0, '', '', 0, '', 0 WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_diary_change INSTEAD OF INSERT ON tally_diary_change BEGIN
  INSERT INTO tally_name_change VALUES ('runner', NEW.runner, NEW.sign), ('type', NEW.type, NEW.sign);
  INSERT INTO diary_totals
  VALUES (NEW.runner, NEW.type, NEW.sign, NEW.sign * (NEW.distance IS NOT NULL), NEW.sign * coalesce(NEW.distance, 0))
  ON CONFLICT DO UPDATE SET
    rows = rows + NEW.sign,
    known = known + excluded.known,
    distance = distance + excluded.distance;
  INSERT INTO tally_block_change VALUES ('diary', NEW.id, NEW.date, NEW.sign);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_inserted AFTER INSERT ON diary BEGIN
  INSERT INTO tally_diary_change VALUES (NEW.id, NEW.runner, NEW.type, NEW.distance, NEW.date, 1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_updated AFTER UPDATE ON diary BEGIN
  INSERT INTO tally_diary_change VALUES (NEW.id, NEW.runner, NEW.type, NEW.distance, NEW.date, 1);
  INSERT INTO tally_diary_change VALUES (OLD.id, OLD.runner, OLD.type, OLD.distance, OLD.date, -1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_deleted AFTER DELETE ON diary BEGIN
  INSERT INTO tally_diary_change VALUES (OLD.id, OLD.runner, OLD.type, OLD.distance, OLD.date, -1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_id_is_free BEFORE INSERT ON diary
WHEN NEW.id <> -1 AND NEW.id IN (SELECT id FROM diary) BEGIN
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_id_is_kept BEFORE UPDATE ON diary WHEN NEW.id IS NOT OLD.id BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id');
END;
-- +goose StatementEnd

CREATE VIEW tally_visits_change (id, page_code, views, date, sign) AS SELECT 0, '', 0, '', 0 WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_visits_change INSTEAD OF INSERT ON tally_visits_change BEGIN
  INSERT INTO visit_totals
  VALUES (NEW.page_code, NEW.sign, NEW.sign * NEW.views)
  ON CONFLICT DO UPDATE SET rows = rows + NEW.sign, views = views + excluded.views;
  INSERT INTO tally_block_change VALUES ('visits', NEW.id, NEW.date, NEW.sign);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visits_inserted AFTER INSERT ON visits BEGIN
  INSERT INTO tally_visits_change VALUES (NEW.id, NEW.page_code, NEW.views, NEW.date, 1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visits_updated AFTER UPDATE ON visits BEGIN
  INSERT INTO tally_visits_change VALUES (NEW.id, NEW.page_code, NEW.views, NEW.date, 1);
  INSERT INTO tally_visits_change VALUES (OLD.id, OLD.page_code, OLD.views, OLD.date, -1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visits_deleted AFTER DELETE ON visits BEGIN
  INSERT INTO tally_visits_change VALUES (OLD.id, OLD.page_code, OLD.views, OLD.date, -1);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visits_id_is_free BEFORE INSERT ON visits
WHEN NEW.id <> -1 AND NEW.id IN (SELECT id FROM visits) BEGIN
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visits_id_is_kept BEFORE UPDATE ON visits WHEN NEW.id IS NOT OLD.id BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavors_inserted AFTER INSERT ON flavors
WHEN NOT EXISTS (SELECT 1 FROM names WHERE kind = 'flavor' AND name = NEW.name) BEGIN
  INSERT INTO tally_name_change VALUES ('flavor', NEW.name, 0);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavors_updated AFTER UPDATE OF name ON flavors BEGIN
  INSERT INTO tally_name_change VALUES ('flavor', NEW.name, 0), ('flavor', OLD.name, 0);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavors_deleted AFTER DELETE ON flavors BEGIN
  INSERT INTO tally_name_change VALUES ('flavor', OLD.name, 0);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavors_id_is_free BEFORE INSERT ON flavors
WHEN NEW.id <> -1 AND NEW.id IN (SELECT id FROM flavors) BEGIN
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavors_id_is_kept BEFORE UPDATE ON flavors WHEN NEW.id IS NOT OLD.id BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER pages_inserted AFTER INSERT ON pages BEGIN
  -- REPLACE leaves the bigrams of the old title behind.
  DELETE FROM page_bigrams WHERE page_code = NEW.page_code;
  INSERT INTO pending_pages VALUES (NEW.page_code) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER pages_updated AFTER UPDATE ON pages
WHEN NEW.page_code <> OLD.page_code OR NEW.title <> OLD.title BEGIN
  DELETE FROM page_bigrams WHERE page_code IN (OLD.page_code, NEW.page_code);
  DELETE FROM pending_pages WHERE page_code = OLD.page_code;
  INSERT INTO pending_pages VALUES (NEW.page_code) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER pages_deleted AFTER DELETE ON pages BEGIN
  DELETE FROM page_bigrams WHERE page_code = OLD.page_code;
  DELETE FROM pending_pages WHERE page_code = OLD.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER pages_id_is_free BEFORE INSERT ON pages
WHEN NEW.id <> -1 AND NEW.id IN (SELECT id FROM pages) BEGIN
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row');
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER pages_id_is_kept BEFORE UPDATE ON pages WHEN NEW.id IS NOT OLD.id BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id');
END;
-- +goose StatementEnd
