package ledger

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file keeps the categories that each version of a till's export gave the flavors. They go when their version
// does, which is how an unload undoes them. The view tally_till_categories picks the latest.

// Categories are those of a file, as they are to be stored.
type Categories struct {
	stated []checked.FlavorCategory
	// Moved counts the flavors that they take from one category to another.
	Moved int64
}

// standingCategory is the latest that is stored for a flavor. Its zero value is for a flavor that has none.
type standingCategory struct {
	key    string
	soldAt int64
}

// CompareCategories compares a file's categories with the stored ones. It leaves out those that some exports have
// stated already for the same sales, so that an export which is loaded every hour stores only what is new.
func CompareCategories(t *db.Tx, ofFile []checked.FlavorCategory, exports []int64) (Categories, error) {
	if len(ofFile) == 0 {
		return Categories{}, nil
	}
	standing, err := standingCategories(t, ofFile)
	if err != nil {
		return Categories{}, err
	}
	var c Categories
	for i, stated := range ofFile {
		// With no date to go by, the file that is loaded last decides.
		if stated.SoldAt == 0 {
			stated.SoldAt = standing[i].soldAt
		}
		isRepeated, err := repeatsExport(t, stated, standing[i], exports)
		if err != nil {
			return Categories{}, err
		}
		if isRepeated {
			continue
		}
		c.stated = append(c.stated, stated)
		isLatest := stated.SoldAt >= standing[i].soldAt
		if isLatest && standing[i].key != "" && standing[i].key != cell.Key(stated.Category) {
			c.Moved++
		}
	}
	return c, nil
}

// standingCategories returns one for each of a file's categories.
func standingCategories(t *db.Tx, ofFile []checked.FlavorCategory) ([]standingCategory, error) {
	var flavors []string
	for _, stated := range ofFile {
		flavors = append(flavors, stated.FlavorKey)
	}
	const query = `
		SELECT wanted.key, stated.category_key, stated.sold_at
		FROM json_each(?) AS wanted
		CROSS JOIN tally_stated_categories AS stated ON stated.rowid = (
		  SELECT rowid FROM tally_stated_categories
		  WHERE flavor_key = wanted.value AND replaced_by IS NULL
		  ORDER BY sold_at DESC, version DESC)`
	standing := make([]standingCategory, len(ofFile))
	err := t.Scan(query, []db.Value{db.Str(db.JSON(flavors))}, func(r db.Row) bool {
		standing[r.Int(0)] = standingCategory{key: r.Text(1), soldAt: r.Int(2)}
		return true
	})
	return standing, err
}

// repeatsExport reports whether a category is the last that some exports gave its flavor for the same minute.
func repeatsExport(t *db.Tx, stated checked.FlavorCategory, standing standingCategory, exports []int64) (bool, error) {
	if len(exports) == 0 || stated.SoldAt > standing.soldAt {
		return false, nil
	}
	last, err := db.One[string](t, `
		SELECT category
		FROM tally_stated_categories AS stated
		CROSS JOIN tally_versions AS v ON v.id = stated.version
		WHERE flavor_key = ? AND sold_at = ? AND replaced_by IS NULL AND +export IN (SELECT value FROM json_each(?))
		ORDER BY version DESC
		LIMIT 1`, stated.FlavorKey, stated.SoldAt, db.JSON(exports))
	return last == names.SpellCategory(stated.Category), err
}

// Add stores the categories as a version's, unless it has them.
func (c Categories) Add(t *db.Tx, version int64) error {
	if len(c.stated) == 0 {
		return nil
	}
	const insert = `
		INSERT OR IGNORE INTO tally_stated_categories (version, flavor_key, sold_at, category, category_key)
		` + db.ValuesList
	_, err := db.BulkEach(t, insert, c.stated, func(cells []db.Value, stated checked.FlavorCategory) []db.Value {
		category := names.SpellCategory(stated.Category)
		return append(cells, db.Int(version), db.Str(stated.FlavorKey), db.Int(stated.SoldAt),
			db.Str(category), db.Str(cell.Key(category)))
	})
	return err
}

// ReplaceCategories sets aside the categories of a replaced version, for as long as the version in its place stands. A
// version does not store what it only repeats, so those that the earlier versions at its path gave for its span are set
// aside too.
func ReplaceCategories(t *db.Tx, replaced *reload.Version, by int64) error {
	return t.Exec(`
		UPDATE tally_stated_categories
		SET replaced_by = ?1
		WHERE replaced_by IS NULL
		  AND (version = ?2 OR sold_at >= ?3 OR sold_at = 0)
		  AND version IN (SELECT id FROM tally_versions WHERE path = ?4 AND export = (
		    SELECT export FROM tally_versions WHERE id = ?2))`, by, replaced.ID, int64(replaced.First), replaced.Path)
}
