// Package preset holds what is known about the exports of tills, watches and analytics services. It takes a row of a
// file, and gives the preset of the export that has such headers, with the flags that read it.
//
// The presets are data. The folder exports has a TOML file for each, beside a sample and the rows that it must give.
// They are parsed when a load first asks for one. Start with Preset, whose fields are a file's keys, and then Choose.
package preset

import (
	"bytes"
	"embed"
	"path"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:generate go test -run TestListIsCurrent -update

//go:embed exports/*.toml
var files embed.FS

// None is the value of --preset that turns presets off.
const None = "none"

// Preset is one known export. Wherever it names a header, letter case, spaces and punctuation make no difference, and a
// closing * stands for any ending.
type Preset struct {
	// ID is the name of its file without the ending, which is what --preset takes.
	ID string `toml:"-"`
	// Name is what a load's summary calls it.
	Name  string `toml:"name"`
	Table string `toml:"table"`
	// About says in a sentence or two what the preset does, for the manual.
	About string `toml:"about"`

	// A file is this export if it has all the Headers, and at least FewestSigns of the Signs. So a user may leave out
	// most columns, and add others.
	Headers     []string `toml:"headers"`
	Signs       []string `toml:"signs"`
	FewestSigns int      `toml:"fewest-signs"`
	// Spellings lists what else a header may be called, as in another language. The first that a file has is taken.
	Spellings map[string][]string `toml:"spellings"`

	// DateSign, if set, limits DateOrder to the dates that are written with it.
	DateSign string `toml:"date-sign"`

	// The rest are keys of tally.toml. One that names a column which a file lacks is left out for that file.
	Map           []string `toml:"map"`
	Default       []string `toml:"default"`
	Fill          []string `toml:"fill"`
	Void          []string `toml:"void"`
	NoSale        []string `toml:"no-sale"`
	Order         string   `toml:"order"`
	Discount      string   `toml:"discount"`
	OrderDiscount string   `toml:"order-discount"`
	OrderRefund   string   `toml:"order-refund"`
	StopAt        string   `toml:"stop-at"`
	Clock         string   `toml:"clock"`
	DateOrder     string   `toml:"date-order"`
	DurationUnit  string   `toml:"duration-unit"`
}

// All returns the presets in the order of their IDs. It panics if one cannot be parsed, which any test shows.
var All = sync.OnceValue(func() (all []*Preset) {
	entries, _ := files.ReadDir("exports")
	for _, entry := range entries {
		text, _ := files.ReadFile(path.Join("exports", entry.Name()))
		p := &Preset{ID: strings.TrimSuffix(entry.Name(), ".toml")}
		if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(p); err != nil {
			panic("preset " + p.ID + ": " + err.Error())
		}
		all = append(all, p)
	}
	return all
})

// For returns the presets of a table.
func For(table string) (found []*Preset) {
	for _, p := range All() {
		if p.Table == table {
			found = append(found, p)
		}
	}
	return found
}

// Named returns those of some presets that a user means by a name. That is an ID such as toast-items, the Name in a
// summary, or just a vendor, who may have several.
func Named(presets []*Preset, name string) (found []*Preset) {
	id := strings.ToLower(strings.Join(strings.Fields(name), "-"))
	for _, p := range presets {
		if p.ID == id || strings.EqualFold(p.Name, name) {
			return []*Preset{p}
		}
		if strings.HasPrefix(p.ID, id+"-") {
			found = append(found, p)
		}
	}
	return found
}
