package watch

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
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
	date := t.Origin("date")
	return !date.IsGiven() || t.HasTimes(date) || t.Origin("time").Columns != nil || cell.ParseTimeUnit(t.Note(column)) != 0 ||
		slices.ContainsFunc(t.Values(column), isNoClock) || t.Mostly(column, isEarly)
}

// Durations reads a diary's durations.
type Durations struct {
	origins []durationSource
	// plausible and misfits count the rows that also have a distance.
	plausible, misfits int
	firstMisfit        cell.Example
	// refused is the first misfit of an earlier pass, if they were most.
	refused *cell.Example
}

type durationSource struct {
	columns.Origin
	cell.Durations
	unit time.Duration
	// unitColumn gives the unit in each row, or is -1.
	unitColumn int
	unitNames  cell.Memo[time.Duration]
}

// NewDurations starts a pass over a diary, and chooses its columns of durations unless a flag has.
// mark is the file's decimal mark, if that is known. refused is kept from one pass to the next.
func NewDurations(t *columns.Table, mark cell.Reading, refused *cell.Example) *Durations {
	d, field := &Durations{refused: refused}, t.Origin("duration")
	origins := []columns.Origin{*field}
	if !field.Flagged || refused.Found() {
		*field, origins = columns.Origin{}, nil
	}
	if !field.Flagged && !refused.Found() {
		field.Columns = t.Headed(durationHeaders)
		if plain := t.Headed(timeHeaders); plain != nil && IsDuration(t, plain[0]) {
			field.Columns = append(field.Columns, plain[0])
		}
		for _, column := range field.Columns {
			origins = append(origins, columns.Origin{Columns: []int{column}, Note: t.Note(column)})
		}
		field.Told = strings.Join(t.Labels(field.Columns), ", else ")
	}
	for _, s := range origins {
		origin := durationSource{Origin: s, unit: cmp.Or(cell.ParseTimeUnit(s.Note), time.Second), unitColumn: unitColumn(t, "duration", s.Columns)}
		origin.Likely = mark
		d.origins = append(d.origins, origin)
	}
	return d
}

// Read returns the first of a row's durations that is not 0, in seconds. It is 0 if there is none.
func (d *Durations) Read(r *input.Record, metres int64) (seconds int64, err error) {
	for i := range d.origins {
		s := &d.origins[i]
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
			if err := d.check(r.Line, text, seconds, metres); err != nil {
				return 0, err
			}
			return seconds, nil
		}
		err = cmp.Or(err, unreadable)
	}
	return 0, err
}

// check refuses a duration that its distance shows to be in another unit.
func (d *Durations) check(line int, text []byte, seconds, metres int64) error {
	const hour, day = 3600, 24 * 3600
	colons := bytes.Count(text, []byte(":"))
	switch {
	case metres <= 0:
	// Minutes that are taken for seconds make a slow swim 40 m/s. Milliseconds make a fast ride 0.02 m/s.
	case colons < 2 && (metres > 40*seconds || seconds > day && seconds > 50*metres):
		d.misfits++
		d.firstMisfit.KeepFirst(line, text)
		return fmt.Errorf("%s does not fit its distance, so write it as H:MM:SS", cell.Quote(text))
	// A spreadsheet makes 27:30:00 of a typed 27:30, and so a run 0.1 m/s at most.
	case colons == 2 && seconds%60 == 0 && seconds > 4*hour && seconds > 5*metres:
		return fmt.Errorf("%s looks like minutes that a spreadsheet took for hours, so write it as 0:MM:SS", cell.Quote(text))
	default:
		d.plausible++
	}
	return nil
}

// Learn ends a pass, and reports whether its durations must be dropped, since they cannot be in the unit that they were read in.
func (d *Durations) Learn() bool {
	if d.misfits > d.plausible {
		*d.refused = d.firstMisfit
	}
	return d.misfits > d.plausible
}

// Notes warns if the durations were dropped.
func (d *Durations) Notes() []input.Error {
	if !d.refused.Found() {
		return nil
	}
	return []input.Error{{
		Line:  d.refused.Line,
		Cause: fmt.Sprintf("no duration is stored, since values like %q do not fit their distances as seconds or MM:SS", d.refused.Text),
		Hint:  `name their unit in the header, as in "Duration (min)" or "Time (h)"`,
	}}
}
