package report

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/tally/tally/queries"
	"github.com/tally/tally/store/problem"
)

var builtIn = sync.OnceValue(func() (all []Definition) {
	// Reading what is embedded cannot fail.
	files, _ := fs.Glob(queries.FS, "*.sql")
	for _, file := range files {
		text, _ := queries.FS.ReadFile(file)
		all = append(all, Parse(strings.TrimSuffix(file, ".sql"), string(text)))
	}
	return all
})

// BuiltIn returns the reports in queries/, in the order of their names.
func BuiltIn() (all []Definition) {
	for _, d := range builtIn() {
		all = append(all, d.clone())
	}
	return all
}

// Find returns a built-in report. It fails with ErrBadOption if none has the name.
func Find(name string) (Definition, error) {
	var names []string
	for _, d := range builtIn() {
		if d.Name == name {
			return d.clone(), nil
		}
		names = append(names, d.Name)
	}
	return Definition{}, problem.BadOption(
		fmt.Sprintf("no report is named %q", name), "the built-in reports are "+strings.Join(names, ", "))
}

func isBuiltIn(d Definition) bool {
	return slices.ContainsFunc(builtIn(), func(ours Definition) bool {
		return ours.Name == d.Name && ours.SQL == d.SQL
	})
}
