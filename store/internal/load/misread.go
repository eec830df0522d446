package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file deals with the earlier files that a proof shows to have been read by a wrong guess. A file corrects the
// prices that came from its own path. For any other misread rows the load stops. misread_wording.go words that.

// misreading is an earlier file whose stored rows are wrong.
type misreading struct {
	// versions are those at its path that guessed wrongly, in order.
	versions []*reload.Version
	// rows counts the sales whose revenue is wrong or, if isOfRefunds is set, the refunded sales that are missing.
	rows        int64
	isOfRefunds bool
}

func (m *misreading) latest() *reload.Version { return m.versions[len(m.versions)-1] }

// storeAndCorrect is storeLog, and then corrects the sales that a wrong guess at the file's path has left.
// An export that is overwritten each day could never be loaded again to mend them.
func storeAndCorrect(s *session, f *file, result *api.Loaded) error {
	if f.version.PriceColumn == "" || f.version.PriceBasis == evidence.Guess {
		return storeLog(s, f, result)
	}
	// Once the file is stored the ledger counts these guesses as settled, so they are looked up first.
	guesses, err := ledger.WrongPricesAtPath(s.tx, &f.version)
	if err != nil {
		return err
	}
	if err := storeLog(s, f, result); err != nil {
		return err
	}
	left, err := misreadPrices(s, guesses)
	if err != nil {
		return err
	}
	return goOnDespite(s, f, left, result)
}

// misreadPrices returns the files among some wrong guesses that have stored rows which are still wrong.
func misreadPrices(s *session, guesses []*reload.Version) ([]*misreading, error) {
	if guesses == nil {
		return nil, nil
	}
	counts, err := ledger.CountMisread(s.tx, guesses)
	return byPath(guesses, func(v *reload.Version) int64 { return counts[v.ID] }), err
}

// byPath gathers the versions of each path, but for those that have no wrong rows.
func byPath(versions []*reload.Version, wrongRows func(*reload.Version) int64) (all []*misreading) {
	atPath := map[string]*misreading{}
	for _, v := range versions {
		if wrongRows(v) == 0 {
			continue
		}
		m := atPath[v.Path]
		if m == nil || v.Path == "" {
			m = new(misreading)
			atPath[v.Path] = m
			all = append(all, m)
		}
		m.versions = append(m.versions, v)
		m.rows += wrongRows(v)
	}
	return all
}

// goOnDespite corrects what it can of some misread files as part of a file's load, and warns of each.
func goOnDespite(s *session, f *file, misread []*misreading, result *api.Loaded) (err error) {
	var guesses []*reload.Version
	for _, m := range misread {
		warn(result, m.warning(s, f))
		if !m.isOfRefunds {
			guesses = append(guesses, m.versions...)
		}
	}
	if guesses == nil {
		return nil
	}
	if result.ID == 0 {
		result.ID, err = ledger.Add(s.tx, s.table, ledger.Entry{
			Path: f.version.Path, Format: result.Format, Span: f.version.Days(), LeftOut: result.Known,
		})
		if err != nil {
			return err
		}
	}
	return s.log(s.table.Fields).CorrectPrices(result.ID, guesses, f.version.PriceMeans)
}

// guessCheck finds the files of earlier sessions whose guesses this session's files prove wrong. It does so once all
// the files are stored, since any of them may correct what was misread.
type guessCheck struct {
	session *session
	// firstVersion is the id of the session's first version.
	firstVersion int64
	// dueLater holds the paths that the same command has yet to load.
	dueLater map[string]bool
	// stops holds the files that stand in the way of each proof that has been checked.
	stops map[provedMeaning][]*misreading
}

// provedMeaning is a subject with what was proved of it. means is empty for refunds.
type provedMeaning struct {
	subject
	means evidence.Meaning
}

// newGuessCheck must be called before the session stores anything.
func newGuessCheck(s *session, dueLater map[string]bool) (*guessCheck, error) {
	first, err := ledger.NextVersion(s.tx)
	stops := map[provedMeaning][]*misreading{}
	return &guessCheck{session: s, firstVersion: first, dueLater: dueLater, stops: stops}, err
}

// check is for a file that the session has stored. stop is the error that refuses it after all, if it proves an earlier
// file to be misread. err is a failure to find that out.
func (c *guessCheck) check(f *file, result *api.Loaded) (stop, err error) {
	v := &f.version
	var proved []provedMeaning
	if v.PriceBasis == evidence.Proof {
		proved = append(proved, provedMeaning{subject{headers: v.Headers, priceColumn: v.PriceColumn}, v.PriceMeans})
	}
	if v.Refunds == evidence.Proof {
		proved = append(proved, provedMeaning{subject: subject{headers: v.Headers}})
	}
	var stops []*misreading
	for _, p := range proved {
		if _, isChecked := c.stops[p]; !isChecked {
			c.stops[p], err = c.findStops(f, p, result)
			if err != nil {
				return nil, err
			}
		}
		stops = append(stops, c.stops[p]...)
	}
	if stops == nil {
		return nil, nil
	}
	return misreadError(c.session, f, stops), nil
}

// findStops returns the files that a proof shows to be misread, and for which the load must stop. Those for which the
// user has given an answer it corrects, or warns of.
func (c *guessCheck) findStops(f *file, p provedMeaning, result *api.Loaded) (stops []*misreading, err error) {
	misread, err := c.findMisread(f, p)
	if err != nil {
		return nil, err
	}
	var answered []*misreading
	for _, m := range slices.DeleteFunc(misread, c.willBeCorrected) {
		if m.isAnsweredBy(f.options.Mode) {
			answered = append(answered, m)
		} else {
			stops = append(stops, m)
		}
	}
	return stops, goOnDespite(c.session, f, answered, result)
}

func (c *guessCheck) findMisread(f *file, p provedMeaning) ([]*misreading, error) {
	if p.means != "" {
		guesses, err := ledger.WrongPrices(c.session.tx, &f.version, c.firstVersion)
		if err != nil {
			return nil, err
		}
		return misreadPrices(c.session, guesses)
	}
	guesses, err := ledger.WrongRefunds(c.session.tx, &f.version, c.firstVersion)
	misread := byPath(guesses, func(v *reload.Version) int64 { return v.Refunded })
	for _, m := range misread {
		m.isOfRefunds = true
	}
	return misread, err
}

// willBeCorrected reports whether the same command has yet to load a file that mends a misreading. Any file at its path
// mends its prices, but only one that still holds them brings its refunded sales.
func (c *guessCheck) willBeCorrected(m *misreading) bool {
	if !c.dueLater[m.latest().Path] {
		return false
	}
	return !m.isOfRefunds || !m.isGone()
}

// isGone reports whether the file cannot be loaded again from its path.
func (m *misreading) isGone() bool { return m.latest().Path == "" || hasMoved(m.latest()) }

// isAnsweredBy reports whether a mode lets the load go on. --refresh does for prices, which are then corrected. If the
// misread file is gone, any answer does: the new file may need another answer for its own rows, or have undated rows,
// which rule out --refresh.
func (m *misreading) isAnsweredBy(mode api.Mode) bool {
	if mode == api.Refresh && !m.isOfRefunds {
		return true
	}
	return mode != api.Recognise && mode != api.Again && m.isGone()
}
