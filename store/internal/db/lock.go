package db

// largestChecked is the size, in bytes, up to which a file is looked through for damage before each write. In a
// larger one that would cost more than the load.
const largestChecked = 4 << 20

func isWorthChecking(size int64) bool { return size > 0 && size <= largestChecked }

// writeLock is the lock that a write is waiting for.
type writeLock struct {
	tx     *Tx
	intent Intent
	// needsCheck is set until the file has been looked through for damage.
	needsCheck bool
}

// take begins the transaction, once the file is known to be tally's or empty. If it finds the file busy, it may be
// called again.
func (l *writeLock) take() error {
	format, err := l.tx.Format()
	if err != nil {
		return err
	}
	if format == 0 && l.intent == Existing {
		return noDatabase(l.tx.path)
	}
	if format == 0 && l.intent == CreateLarge {
		taken, err := l.takeIfEmpty()
		if taken || err != nil {
			return err
		}
	}
	if l.needsCheck {
		if err := l.tx.Verify("quick_check"); err != nil {
			return err
		}
		l.needsCheck = false
	}
	return l.tx.Script([]string{settings, useWAL, "BEGIN IMMEDIATE"})
}

// takeIfEmpty begins a transaction without the WAL, unless another process has filled the file first.
func (l *writeLock) takeIfEmpty() (taken bool, err error) {
	if err := l.tx.Script([]string{settings, "BEGIN EXCLUSIVE"}); err != nil {
		return false, err
	}
	format, err := l.tx.Format()
	if err != nil {
		return false, err
	}
	if format != 0 {
		return false, l.tx.Exec("ROLLBACK")
	}
	return true, nil
}
