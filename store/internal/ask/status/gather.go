package status

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/tables"
)

// gatherer finds the facts of one source, in the ledger and in the rows.
type gatherer struct {
	tx       *db.Tx
	resolver *names.Resolver
	watch    api.Watch
	// key is the source's, as the ledger has it.
	key   string
	table *tables.Table
	today string

	found sourceFacts
}

// gather returns the source's facts. allSources has the key of every source, by which the ledger tells whose a load is.
func (g *gatherer) gather(allSources []string) (_ sourceFacts, err error) {
	g.found = sourceFacts{byKey: map[string]*nameFacts{}}
	switch {
	case g.watch.Source != "":
		err = g.addSource(allSources)
	case g.table.IsCatalogue():
		err = g.addEntries()
	default:
		err = g.addRows(nil)
	}
	if err != nil {
		return sourceFacts{}, err
	}
	if err := g.markRetired(); err != nil {
		return sourceFacts{}, err
	}
	return g.found, nil
}

// addEntries counts all the entries of a catalogue. They have no dates, so its last load says how old they are.
func (g *gatherer) addEntries() error {
	entries, err := catalogue.Count(g.tx, g.table)
	if err != nil || entries == 0 {
		return err
	}
	g.factsOf("").rows = entries
	loaded, err := ledger.LastLoaded(g.tx, g.table)
	if !loaded.IsZero() {
		g.found.lastLoad = loaded.Format(time.DateOnly)
	}
	return err
}

// addSource adds the files and the rows of a source that has a name.
func (g *gatherer) addSource(allSources []string) error {
	if err := g.addFiles(); err != nil {
		return err
	}
	loads, err := ledger.OfSource(g.tx, g.table, g.key, allSources)
	if err != nil {
		return err
	}
	g.found.lastLoad, err = ledger.LastLoadedOf(g.tx, loads)
	if err != nil {
		return err
	}
	if g.table.IsCatalogue() || loads == nil {
		return nil
	}
	if err := g.addRows(loads); err != nil {
		return err
	}
	return g.dropMoved(loads, allSources)
}

// addFiles counts a source's refused files that are still there and, for a catalogue, the entries in its other files.
func (g *gatherer) addFiles() error {
	stamps, err := ledger.Stamps(g.tx, g.key)
	if err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(stamps)) {
		stamp := stamps[file]
		g.found.hasUnlisted = g.found.hasUnlisted || stamp.IsOfForgotten()
		wasRefused := stamp.Failure != ""
		if !wasRefused && g.table.IsCatalogue() {
			g.factsOf("").rows += stamp.Records
		}
		if wasRefused && !isGone(g.watch.Folder, file) {
			if err := g.addRefusal(stamp.Who); err != nil {
				return err
			}
		}
	}
	return nil
}

// addRefusal counts a refused file against its kiosk or runner. If it has none, or an excluded one, it counts against
// the source itself.
func (g *gatherer) addRefusal(who string) error {
	name := ""
	if who != "" {
		resolved, err := g.resolve([]string{who})
		if err != nil {
			return err
		}
		if !resolved[0].Excluded {
			name = resolved[0].Name
		}
	}
	g.factsOf(name).refused++
	return nil
}

// addRows counts the rows that some loads have or, if loads is nil, all rows.
func (g *gatherer) addRows(loads []int64) error {
	counts, err := g.countRows(loads)
	if err != nil {
		return err
	}
	spellings := slices.Sorted(maps.Keys(counts))
	resolved, err := g.resolve(spellings)
	if err != nil {
		return err
	}
	for i, spelling := range spellings {
		if resolved[i].Excluded {
			g.found.hasUnlisted = true
			continue
		}
		count := counts[spelling]
		facts := g.factsOf(resolved[i].Name)
		facts.rows += count.Rows
		facts.isDated = facts.isDated || count.IsDated
		facts.lastDate = max(facts.lastDate, count.LastDate)
	}
	return nil
}

func (g *gatherer) markRetired() error {
	retired, err := g.resolve(g.watch.Retired)
	if err != nil {
		return err
	}
	for _, name := range retired {
		if facts := g.found.byKey[cell.Key(name.Name)]; facts != nil {
			facts.isRetired = true
		}
	}
	return nil
}

// factsOf returns the facts of a name, which it adds if need be.
func (g *gatherer) factsOf(name string) *nameFacts {
	key := cell.Key(name)
	if g.found.byKey[key] == nil {
		g.found.byKey[key] = &nameFacts{name: name}
	}
	return g.found.byKey[key]
}

// resolve applies the rules for names to some kiosks or runners. In a table that has neither, it changes nothing.
func (g *gatherer) resolve(spellings []string) (resolved []names.Resolved, err error) {
	switch g.table {
	case tables.Sales:
		return g.resolver.Resolve(names.Kiosk, spellings)
	case tables.Diary:
		return g.resolver.Resolve(names.Runner, spellings)
	}
	for _, spelling := range spellings {
		resolved = append(resolved, names.Resolved{Name: spelling})
	}
	return resolved, nil
}

// isGone reports whether a file, as the ledger names it, has been removed from a source's folder.
func isGone(folder, file string) bool {
	path := filepath.FromSlash(file)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	_, err := os.Stat(forgotten.Locate(path))
	return errors.Is(err, fs.ErrNotExist)
}
