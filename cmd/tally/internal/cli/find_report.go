package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tally/tally/store"
)

func isReportFile(arg string) bool { return strings.EqualFold(filepath.Ext(arg), ".sql") }

// findReport returns the built-in report of a name, or the report in a FILE.sql.
func (a *app) findReport(arg string) (store.Definition, error) {
	if !isReportFile(arg) {
		return store.FindReport(arg)
	}
	if a.store().Owns(arg) {
		return store.Definition{}, usage(arg+" is the database itself", "")
	}
	text, err := os.ReadFile(arg)
	if err != nil {
		return store.Definition{}, fileError(arg, err, "")
	}
	name := strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg))
	return store.ParseReport(name, string(text)), nil
}

func reportNames() (names []string) {
	for _, d := range store.Reports() {
		names = append(names, d.Name)
	}
	return names
}

// reportList describes each built-in report, for a command's help.
func reportList() (list string) {
	for _, d := range store.Reports() {
		help := cmp.Or(d.Help, d.Title)
		if d.Top > 0 {
			help += fmt.Sprintf(" (top %d)", d.Top)
		}
		list += fmt.Sprintf("  %-13s  %s\n", d.Name, help)
	}
	return list
}
