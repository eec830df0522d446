package pattern

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/text/unicode/norm"
)

// search collects what a walk through some folders finds.
type search struct {
	matches []Match
	unread  []Unread
}

// walk finds what matches parts under a path. values are those of the placeholders matched so far.
func (s *search) walk(path string, parts []part, values map[string]string) {
	switch {
	case len(parts) == 0:
		s.addIfFile(path, values)
	case parts[0].isPlain():
		s.walk(asOnDisk(filepath.Join(path, parts[0].text)), parts[1:], values)
	case parts[0].text == anyFolders:
		s.walkAnyFolders(path, parts, values)
	default:
		s.walkMatchingNames(path, parts, values)
	}
}

// walkAnyFolders is walk for parts that start with **, which stands for no folder, or for one and again **.
func (s *search) walkAnyFolders(folder string, parts []part, values map[string]string) {
	entries, ok := s.list(folder, values)
	if !ok {
		return
	}
	s.walk(folder, parts[1:], values)
	for _, entry := range entries {
		if entry.IsDir() && !isHidden(entry.Name()) {
			s.walk(filepath.Join(folder, entry.Name()), parts, values)
		}
	}
}

// walkMatchingNames is walk for parts whose first has a * or a placeholder.
func (s *search) walkMatchingNames(folder string, parts []part, earlier map[string]string) {
	entries, _ := s.list(folder, earlier)
	for _, entry := range entries {
		values, ok := parts[0].match(entry.Name(), earlier)
		if !ok {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if len(parts) == 1 && entry.Type().IsRegular() {
			// This saves a Stat for each file.
			s.matches = append(s.matches, Match{Path: path, Values: values})
		} else {
			s.walk(path, parts[1:], values)
		}
	}
}

// list returns what a folder holds, and whether it is a folder that can be read.
func (s *search) list(folder string, values map[string]string) ([]fs.DirEntry, bool) {
	info, err := os.Stat(folder)
	if err != nil {
		s.noteFailure(err, values)
		return nil, false
	}
	// Opening a pipe would wait for ever.
	if !info.IsDir() {
		return nil, false
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		s.noteFailure(err, values)
		return nil, false
	}
	return entries, true
}

func (s *search) addIfFile(path string, values map[string]string) {
	info, err := os.Stat(path)
	if err != nil {
		s.noteFailure(err, values)
		return
	}
	if info.Mode().IsRegular() {
		s.matches = append(s.matches, Match{Path: path, Values: values})
	}
}

// noteFailure keeps an error, unless it only says that nothing is there.
func (s *search) noteFailure(err error, values map[string]string) {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP) {
		return
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		s.unread = append(s.unread, Unread{Match: Match{Path: failure.Path, Values: values}, Err: err})
	}
}

// asOnDisk returns a path with each name in the normal form under which it exists, if it does.
func asOnDisk(path string) string {
	folder := filepath.Dir(path)
	if exists(path) || folder == path {
		return path
	}
	folder = asOnDisk(folder)
	name := filepath.Base(path)
	for _, form := range []string{name, norm.NFD.String(name), norm.NFC.String(name)} {
		if candidate := filepath.Join(folder, form); exists(candidate) {
			return candidate
		}
	}
	return path
}

// exists reports whether anything is at a path, even a link that leads nowhere.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
