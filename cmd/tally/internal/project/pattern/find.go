package pattern

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/unicode/norm"
)

// Find returns the files that match, in order, and the folders that could not be read.
// A plain pattern matches whatever is at its path. ** does not follow links, so a loop of them does no harm.
func (p Pattern) Find() (matches, unread []Match) {
	f := &finder{}
	root := asOnDisk(p.Root())
	if p.IsPlain() {
		if _, err := os.Stat(root); !f.succeeded(err, nil) {
			return nil, f.unread
		}
		return []Match{{Path: root}}, nil
	}
	f.walk(root, p.parts, map[string]string{})
	slices.SortStableFunc(f.matches, func(a, b Match) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(f.matches, func(a, b Match) bool { return a.Path == b.Path }), f.unread
}

// asOnDisk returns a path with each name in the normal form under which it exists, if it does.
func asOnDisk(path string) string {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if _, err := os.Lstat(path); err == nil || folder == path {
		return path
	}
	folder = asOnDisk(folder)
	for _, form := range []string{name, norm.NFD.String(name), norm.NFC.String(name)} {
		if _, err := os.Lstat(filepath.Join(folder, form)); err == nil {
			return filepath.Join(folder, form)
		}
	}
	return path
}

type finder struct {
	matches, unread []Match
}

// succeeded reports whether err is nil. It keeps an error, unless that only says that nothing is there.
func (f *finder) succeeded(err error, values map[string]string) bool {
	isAbsent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && !isAbsent {
		f.unread = append(f.unread, Match{failure.Path, values, err})
	}
	return err == nil
}

// walk finds what matches parts under a path. values are those of the places matched so far.
func (f *finder) walk(path string, parts []part, values map[string]string) {
	if len(parts) == 0 {
		if info, err := os.Stat(path); f.succeeded(err, values) && info.Mode().IsRegular() {
			f.matches = append(f.matches, Match{Path: path, Values: values})
		}
		return
	}
	next := parts[0]
	if next.regexp == nil && next.text != "**" {
		f.walk(asOnDisk(filepath.Join(path, next.text)), parts[1:], values)
		return
	}
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); !f.succeeded(err, values) || !info.IsDir() {
		return
	}
	entries, err := os.ReadDir(path)
	if !f.succeeded(err, values) {
		return
	}
	if next.text == "**" {
		f.walk(path, parts[1:], values)
		for _, entry := range entries {
			if entry.IsDir() && !isHidden(entry.Name()) {
				f.walk(filepath.Join(path, entry.Name()), parts, values)
			}
		}
		return
	}
	for _, entry := range entries {
		matched := next.match(entry.Name(), values)
		if matched == nil {
			continue
		}
		child := filepath.Join(path, entry.Name())
		if len(parts) == 1 && entry.Type().IsRegular() {
			// This saves a Stat for each file.
			f.matches = append(f.matches, Match{Path: child, Values: matched})
		} else {
			f.walk(child, parts[1:], matched)
		}
	}
}
