package cli

import (
	"os"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// patternOf returns the pattern for a path from a folder. If a file of just that name exists, the pattern is plain.
func patternOf(folder, path string) pattern.Pattern {
	whole := inFolder(folder, path)
	if _, err := os.Lstat(whole); err == nil {
		return pattern.Plain(whole)
	}
	return pattern.New(folder, path)
}

// inputOf returns a file to load, with the values that its path gives to its rows.
func inputOf(m pattern.Match) store.Source {
	return store.Source{Name: m.Path, Kiosk: m.Values["kiosk"], Runner: m.Values["runner"], Type: m.Values["type"], Date: m.Values["date"]}
}

func orStdin(files []string) []string {
	if len(files) == 0 {
		return []string{"-"}
	}
	return files
}

// inputs returns what a command's FILE arguments stand for.
func (a *app) inputs(files []string) (all []store.Source, err error) {
	for _, file := range files {
		inputs, err := a.inputsOf(file)
		if err != nil {
			return nil, err
		}
		all = append(all, inputs...)
	}
	return all, nil
}

// inputsOf returns standard input, one file, or the matches of a pattern other than the database.
func (a *app) inputsOf(file string) (inputs []store.Source, err error) {
	if file == "-" {
		stdin, err := a.stdin()
		return []store.Source{{Name: "stdin", Reader: stdin}}, err
	}
	p := patternOf("", file)
	matches, unread := p.Find()
	if p.IsPlain() && matches == nil {
		// The load says what is wrong with it.
		return []store.Source{{Name: file}}, nil
	}
	if unread != nil {
		return nil, unread[0].Err
	}
	for _, m := range matches {
		if p.IsPlain() || !a.store().Owns(m.Path) {
			inputs = append(inputs, inputOf(m))
		}
	}
	if inputs == nil {
		return nil, fail(nil, store.Problem{File: absolute(file), Cause: "no such file, and nothing matches it as a pattern"})
	}
	return inputs, nil
}

// refuseOverwrite fails if a flag's path is the database, or a file that one of some FILE arguments stands for.
func (a *app) refuseOverwrite(flag, path string, files ...string) error {
	if path != "" && a.store().Owns(safefile.Target(path)) {
		return badFlag(flag, "names the database itself", "name another file")
	}
	output, err := os.Stat(path)
	if err == nil && output.Mode().IsRegular() && slices.ContainsFunc(files, func(file string) bool { return a.standsFor(file, output) }) {
		return badFlag(flag, "names "+path+", which is being read", "name another file")
	}
	return nil
}

// standsFor reports whether reading a FILE argument would read a certain file.
func (a *app) standsFor(file string, info os.FileInfo) bool {
	if stdin, ok := a.Stdin.(*os.File); ok && file == "-" {
		redirected, err := stdin.Stat()
		return err == nil && os.SameFile(redirected, info)
	}
	matches, _ := patternOf("", file).Find()
	return slices.ContainsFunc(matches, func(m pattern.Match) bool { return leadsTo(m.Path, info) })
}
