package stage

import "github.com/tally/tally/store/internal/spool"

// Spool holds the rows of the files of one command. Its zero value is ready.
type Spool struct{ rows, rejects spool.Buffer }

// Close frees the spool, and with it every File that was read into it.
func (s *Spool) Close() {
	s.rows.Close()
	s.rejects.Close()
}
