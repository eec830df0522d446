package watch

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/language"
)

var (
	// durationHeaders are in the order in which a row's durations are tried.
	durationHeaders = language.About("moving time", "timer time", "elapsed time")
	timeHeaders     = language.About("time")
)

// IsDuration reports whether a diary's column that is headed Time holds durations, and not the times of starts.
func IsDuration(t *columns.Table, column int) bool {
	isNoClock := func(b []byte) bool { return cell.LooksLikeDuration(b) && !cell.ReadClock(b).HasClock }
	// Few workouts start before three in the morning, and most last less than three hours.
	isEarly := func(b []byte) bool { return cell.LooksLikeDuration(b) && cell.ReadClock(b).Second < 3*3600 }
	date := t.Source("date")
	return !date.IsGiven() || t.HasTimes(date) || t.Source("time").Columns != nil || cell.ParseTimeUnit(t.Note(column)) != 0 ||
		slices.ContainsFunc(t.Values(column), isNoClock) || t.Mostly(column, isEarly)
}

// Durations reads a diary's durations.
type Durations struct {
	sources []durationSource
	// plausible and tooFast count the rows that also have a distance.
	plausible, tooFast int
	firstTooFast       cell.Example
	// refused is the first of those rows in an earlier pass, if they were most.
	refused *cell.Example
}

type durationSource struct {
	columns.Source
	cell.Durations
	unit time.Duration
	// unitColumn gives the unit in each row, or is -1.
	unitColumn int
	unitNames  cell.Memo[time.Duration]
}

// NewDurations starts a pass over a diary, and chooses its columns of durations unless a flag has.
// mark is the file's decimal mark, if that is known. refused is kept from one pass to the next.
func NewDurations(t *columns.Table, mark cell.Reading, refused *cell.Example) *Durations {
	d, field := &Durations{refused: refused}, t.Source("duration")
	sources := []columns.Source{*field}
	if !field.Flagged || refused.Found() {
		*field, sources = columns.Source{}, nil
	}
	if !field.Flagged && !refused.Found() {
		field.Columns = t.Headed(durationHeaders)
		if plain := t.Headed(timeHeaders); plain != nil && IsDuration(t, plain[0]) {
			field.Columns = append(field.Columns, plain[0])
		}
		for _, column := range field.Columns {
			sources = append(sources, columns.Source{Columns: []int{column}, Note: t.Note(column)})
		}
		field.Told = strings.Join(t.Labels(field.Columns), ", else ")
	}
	for _, s := range sources {
		source := durationSource{Source: s, unit: cmp.Or(cell.ParseTimeUnit(s.Note), time.Second), unitColumn: unitColumn(t, "duration", s.Columns)}
		source.Likely = mark
		d.sources = append(d.sources, source)
	}
	return d
}

// Read returns the first of a row's durations that is not 0, in seconds. It is 0 if there is none.
func (d *Durations) Read(r *input.Record, metres int64) (seconds int64, err error) {
	for i := range d.sources {
		s := &d.sources[i]
		text, kind := s.Value(r)
		if cell.IsMissing(text) || string(text) == "--:--" || string(text) == "--:--:--" {
			continue
		}
		unit := s.unit
		if s.unitColumn >= 0 {
			unit = cmp.Or(s.unitNames.Of(r.Cell(s.unitColumn), cell.ParseTimeUnit), unit)
		}
		seconds, unreadable := s.Read(text, kind == input.Number, unit)
		if seconds > 0 {
			if d.isTooFast(r.Line, text, seconds, metres) && bytes.ContainsRune(text, ':') {
				// A diary that has 58:30 may go on with 1:05.
				return 0, fmt.Errorf("%s is too short for its distance as MM:SS, so write it as H:MM:SS", cell.Quote(text))
			}
			return seconds, nil
		}
		err = cmp.Or(err, unreadable)
	}
	return 0, err
}

// isTooFast counts a workout, and reports whether its duration looks like one in a larger unit.
func (d *Durations) isTooFast(line int, text []byte, seconds, metres int64) bool {
	// Minutes that are taken for seconds make a slow swim as fast as this, in metres a second.
	const impossible = 40
	if metres > impossible*seconds && bytes.Count(text, []byte(":")) < 2 {
		d.tooFast++
		d.firstTooFast.KeepFirst(line, text)
		return true
	}
	if metres > 0 {
		d.plausible++
	}
	return false
}

// Learn ends a pass, and reports whether its durations must be dropped, since they cannot be in the unit that they were read in.
func (d *Durations) Learn() bool {
	if d.tooFast > d.plausible {
		*d.refused = d.firstTooFast
	}
	return d.tooFast > d.plausible
}

// Notes warns if the durations were dropped.
func (d *Durations) Notes() []input.Error {
	if !d.refused.Found() {
		return nil
	}
	return []input.Error{{
		Line:  d.refused.Line,
		Cause: fmt.Sprintf("no duration is stored, since values like %q are too short for their distances as seconds or MM:SS", d.refused.Text),
		Hint:  `name their unit in the header, as in "Duration (min)" or "Time (h)"`,
	}}
}
