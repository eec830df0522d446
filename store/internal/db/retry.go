package db

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// errTryAgain reports that a writer got in the way of a reader who takes no locks.
var errTryAgain = errors.New("the database changed while it was being read")

// isBusy reports whether an error is only that another connection was in the way.
func isBusy(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_BUSY || errors.Is(err, errTryAgain)
}

// longestPause bounds the time between two tries. The pause is random, so that those who wait fall out of step.
const longestPause = 20 * time.Millisecond

// retry calls try until it no longer finds the database busy, or the wait is over. It returns try's last error.
func retry(ctx context.Context, wait time.Duration, try func() error) error {
	deadline := time.Now().Add(wait)
	for {
		err := try()
		if !isBusy(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(longestPause)):
		}
	}
}
