package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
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

// nameOwners makes each input's name its Owner, without folders and endings. Inputs that would share one keep those.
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

// refuseOverwrite fails if a flag's path is the database, or a file that one of some FILE arguments stands for.
func refuseOverwrite(a *app, flag, path string, files []string) error {
	if path == "" {
		return nil
	}
	if a.database().Owns(paths.Target(path)) {
		return option.Bad(flag, "names the database itself", "name another file")
	}
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, file := range files {
		if wouldRead(a.env, file, output) {
			return option.Bad(flag, "names "+path+", which is being read", "name another file")
		}
	}
	return nil
}

// wouldRead reports whether reading a FILE argument would read a certain file.
func wouldRead(env Env, argument string, file os.FileInfo) bool {
	if stdin, ok := env.Stdin.(*os.File); ok && argument == standardStream {
		redirected, err := stdin.Stat()
		return err == nil && os.SameFile(redirected, file)
	}
	matches, _ := pattern.ForInput("", argument).Find()
	return slices.ContainsFunc(matches, func(match pattern.Match) bool { return paths.LeadsTo(match.Path, file) })
}
