package pattern

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Find returns the files that match, in order, and the errors of the folders that could not be read.
// A plain pattern matches whatever is at its path. ** does not follow links, so a loop of them does no harm.
func (p Pattern) Find() ([]Match, []error) {
	f := &finder{}
	if _, err := os.Stat(p.Root()); p.IsPlain() && f.exists(err) {
		return []Match{{Path: p.Root()}}, nil
	}
	if !p.IsPlain() {
		f.walk(p.Root(), p.parts, map[string]string{})
	}
	slices.SortStableFunc(f.matches, func(a, b Match) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(f.matches, func(a, b Match) bool { return a.Path == b.Path }), f.errs
}

type finder struct {
	matches []Match
	errs    []error
}

// exists keeps an error unless it only says that nothing is there.
func (f *finder) exists(err error) bool {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, syscall.ELOOP) {
		f.errs = append(f.errs, err)
	}
	return err == nil
}

func (f *finder) walk(path string, parts []part, values map[string]string) {
	if len(parts) == 0 {
		if info, err := os.Stat(path); f.exists(err) && info.Mode().IsRegular() {
			f.matches = append(f.matches, Match{path, values})
		}
		return
	}
	next := parts[0]
	if next.regexp == nil && next.text != "**" {
		f.walk(filepath.Join(path, next.text), parts[1:], values)
		return
	}
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); !f.exists(err) || !info.IsDir() {
		return
	}
	entries, err := os.ReadDir(path)
	if !f.exists(err) {
		return
	}
	if next.text == "**" {
		f.walk(path, parts[1:], values)
	}
	for _, entry := range entries {
		child, more := filepath.Join(path, entry.Name()), next.match(entry.Name(), values)
		switch {
		case next.text == "**" && entry.IsDir() && !isHidden(entry.Name()):
			f.walk(child, parts, values)
		case next.text == "**" || more == nil:
		case len(parts) == 1 && entry.Type().IsRegular():
			f.matches = append(f.matches, Match{child, more})
		default:
			f.walk(child, parts[1:], more)
		}
	}
}
