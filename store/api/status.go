package api

// Watch is what is expected of a source.
type Watch struct {
	// Source is the source's name. If it is empty, the whole Table stands in for a source.
	Source string
	// Table is the one that the source is loaded into.
	Table string
	// Folder is where the paths of its files start from, as in its Feed.
	Folder string
	// Expects is set if new rows should keep coming. A kiosk or runner is then stale once its last date is more
	// than Days back.
	Expects bool
	Days    int
	// Retired lists the kiosks or runners that are never stale.
	Retired []string
}

// Standing is how one kiosk or runner of a source stands.
type Standing struct {
	// Source is the source's name, or that of the table which stands in for one.
	Source string
	// Name is the kiosk or runner. If it is empty, the standing is that of the source itself.
	Name string
	// Rows counts the rows that the source has brought for it.
	Rows int64
	// LastDate is the last of their dates that is not after today, or empty.
	LastDate string
	// State is StateOK, StateStale, StateFailed or StateEmpty.
	State string
	// Refused counts the files and folders that the last update could not load.
	Refused int
}

// The states of a Standing.
const (
	// StateOK means that nothing is wrong.
	StateOK = "ok"
	// StateStale means that the rows are older than the Watch expects.
	StateStale = "stale"
	// StateFailed means that a file was refused.
	StateFailed = "failed"
	// StateEmpty means that there are no rows.
	StateEmpty = "empty"
)
