-- A user's trigger may delete or change a new row before tally's has counted
-- it, so a total can pass through zero rows on its way. It is now removed only
-- when nothing at all is left of it.

-- +goose Up
PRAGMA user_version = 6;

DROP TRIGGER sales_totals_emptied;
DROP TRIGGER flavor_totals_emptied;
DROP TRIGGER sales_days_emptied;
DROP TRIGGER diary_totals_emptied;
DROP TRIGGER visit_totals_changed;
DROP TRIGGER row_blocks_emptied;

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
  DELETE FROM visit_totals WHERE page_code = NEW.page_code AND rows = 0 AND views = 0;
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
