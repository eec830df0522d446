package load

import (
	"io"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
)

// Input is something to load: the file at Name or, if Reader is set, a stream called Name.
type Input struct {
	Name   string
	Reader io.Reader
	// Each of these that is not empty is added to the option Set, for this file alone.
	Kiosk, Runner, Type, Date string
}

// sets returns what the input adds to Options.Set.
func (in Input) sets() (pairs []string) {
	for _, pair := range [][2]string{{"kiosk", in.Kiosk}, {"runner", in.Runner}, {"type", in.Type}, {"date", in.Date}} {
		if pair[1] != "" {
			pairs = append(pairs, pair[0]+"="+pair[1])
		}
	}
	return pairs
}

// adding returns some options with what the input adds to them.
func (in Input) adding(o api.LoadOptions) api.LoadOptions {
	o.Set = slices.Concat(o.Set, in.sets())
	return o
}

// Check fails with ErrBadOption if options do not fit a table, or each other, with what an input adds to them.
func Check(name string, o api.LoadOptions, in Input) error {
	table, err := tables.Named(name)
	if err != nil {
		return err
	}
	// Which columns the user has added to the table is not known before the database is open.
	_, err = read.ParseOptions(in.adding(o), table, read.OtherFields(o, table))
	return err
}
