package upkeep

import (
	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
)

// bookmarkTable tells the views that no trigger was dropped and made again since the last write.
//
// tally itself knows that from the schema's version, which a view may not read. But a view can read sqlite_schema,
// where whatever is made goes after all the rest. So each write leaves this empty table after tally's triggers.
const bookmarkTable = "tally_bookmark"

// isBookmarkInPlace reports whether all the triggers that follow edits stand before the bookmark.
func isBookmarkInPlace(t *db.Tx) (bool, error) {
	return db.One[bool](t, "SELECT kept FROM main.tally_triggers")
}

// moveBookmark puts the bookmark after the triggers. The totals must be up to date.
func moveBookmark(t *db.Tx) error {
	inPlace, err := isBookmarkInPlace(t)
	if err != nil || inPlace {
		return err
	}
	return makeAgain(t, migrations.Find(bookmarkTable))
}
