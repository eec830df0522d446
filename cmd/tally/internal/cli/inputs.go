package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// standardStream is the argument that stands for standard input, or for standard output.
const standardStream = "-"

func filesOrStdin(files []string) []string {
	if len(files) == 0 {
		return []string{standardStream}
	}
	return files
}

// inputsOf returns what a command's FILE arguments stand for.
func inputsOf(a *app, files []string) ([]store.Source, error) {
	var all []store.Source
	for _, file := range files {
		inputs, err := inputsOfFile(a, file)
		if err != nil {
			return nil, err
		}
		all = append(all, inputs...)
	}
	return all, nil
}

// inputsOfFile returns standard input, one file, or the matches of a pattern other than the database.
func inputsOfFile(a *app, file string) ([]store.Source, error) {
	if file == standardStream {
		stdin, err := a.env.pipedInput()
		return []store.Source{{Name: "stdin", Reader: stdin}}, err
	}
	p := pattern.ForInput("", file)
	matches, unread := p.Find()
	if p.IsPlain() && matches == nil {
		// The load says what is wrong with it.
		return []store.Source{{Name: file}}, nil
	}
	if unread != nil {
		return nil, unread[0].Err
	}
	var inputs []store.Source
	for _, match := range matches {
		if p.IsPlain() || !a.database().Owns(match.Path) {
			inputs = append(inputs, match.Input())
		}
	}
	if inputs == nil {
		const cause = "no such file, and nothing matches it as a pattern"
		return nil, failure(store.Problem{File: paths.Absolute(file), Cause: cause})
	}
	return inputs, nil
}

// nameOwners sets each input's Owner to its name without folders and endings. If that would give two files one Owner,
// each gets its whole path.
func nameOwners(inputs []store.Source) {
	namesByOwner := map[string]map[string]bool{}
	for _, input := range inputs {
		owner := strings.ToLower(stemOf(input.Name))
		if namesByOwner[owner] == nil {
			namesByOwner[owner] = map[string]bool{}
		}
		namesByOwner[owner][input.Name] = true
	}
	for i, input := range inputs {
		inputs[i].Owner = stemOf(input.Name)
		if len(namesByOwner[strings.ToLower(inputs[i].Owner)]) > 1 {
			inputs[i].Owner = input.Name
		}
	}
}

// stemOf returns the "till" of exports/till.csv.gz.
func stemOf(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	return cmp.Or(strings.TrimSpace(strings.TrimSuffix(name, filepath.Ext(name))), name)
}
