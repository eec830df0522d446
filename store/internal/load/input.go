package load

import (
	"io"
	"slices"
)

// Input is something to load. store.Source documents it.
type Input struct {
	Name                      string
	Reader                    io.Reader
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

// with returns the options that an input is read with.
func (o Options) with(in Input) Options {
	o.Set = slices.Concat(o.Set, in.sets())
	return o
}

// Check fails with ErrBadOption if options do not fit a table, or each other, with what an input adds to them.
func Check(name string, options Options, in Input) error {
	table, err := findTable(name)
	if err != nil {
		return err
	}
	_, err = options.with(in).parse(table)
	return err
}
