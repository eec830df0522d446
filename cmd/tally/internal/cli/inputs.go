package cli

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// patternOf returns the pattern for a path from a folder. The name of a file that exists is plain, whatever it holds.
func patternOf(folder, path string) pattern.Pattern {
	whole := inFolder(folder, path)
	if _, err := os.Lstat(whole); err == nil {
		return pattern.New(whole, "")
	}
	return pattern.New(folder, path)
}

func inFolder(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func sourceOf(m pattern.Match) store.Source {
	return store.Source{Name: m.Path, Kiosk: m.Values["kiosk"], Runner: m.Values["runner"], Type: m.Values["type"], Date: m.Values["date"]}
}

// sources returns what a command's FILE arguments stand for. A pattern passes over the database.
func (a *app) sources(files []string) (sources []store.Source, err error) {
	for _, name := range files {
		p := patternOf("", name)
		switch {
		case name == "-":
			stdin, err := a.stdin()
			if err != nil {
				return nil, err
			}
			sources = append(sources, store.Source{Name: "stdin", Reader: stdin})
		case p.IsPlain():
			sources = append(sources, store.Source{Name: name})
		default:
			matches, errs := p.Find()
			if errs != nil {
				return nil, fileError(name, errs[0])
			}
			if matches == nil {
				return nil, fileError(name, noMatch{})
			}
			for _, m := range matches {
				if !a.store().Owns(m.Path) {
					sources = append(sources, sourceOf(m))
				}
			}
		}
	}
	return sources, nil
}

// noMatch is the error for a pattern that matches nothing.
type noMatch struct{}

func (noMatch) Error() string { return "no such file, and nothing matches it as a pattern" }

func (noMatch) Unwrap() error { return fs.ErrNotExist }

// expanded returns the paths that some FILE arguments stand for, to keep an output from taking their place.
func expanded(files []string) (paths []string) {
	for _, name := range files {
		matches, _ := patternOf("", name).Find()
		paths = append(paths, name)
		for _, m := range matches {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// refuseOverwrite refuses an output that is the database or one of the inputs.
func (a *app) refuseOverwrite(flag, path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if a.store().Owns(path) {
		return usage(flag+" names the database itself", "name another file")
	}
	output, _ := os.Stat(path)
	for _, name := range expanded(inputs) {
		input, err := os.Stat(name)
		if stdin, ok := a.Stdin.(*os.File); ok && name == "-" {
			input, err = stdin.Stat()
		}
		if err == nil && input.Mode().IsRegular() && os.SameFile(input, output) {
			return usage(flag+" names "+path+", which is being read", "name another file")
		}
	}
	return nil
}
