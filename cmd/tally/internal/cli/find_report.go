package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tally/tally/store"
)

func isReportFile(arg string) bool { return strings.EqualFold(filepath.Ext(arg), ".sql") }

// definition returns the built-in report of a name, or the report in a FILE.sql.
func (a *app) definition(arg string) (store.Definition, error) {
	if !isReportFile(arg) {
		return store.FindReport(arg)
	}
	if a.store().Owns(arg) {
		return store.Definition{}, usage(arg+" is the database itself", "")
	}
	text, err := os.ReadFile(arg)
	return store.ParseReport(strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg)), string(text)), fileError(arg, err)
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
		help := d.Help
		if help == "" {
			help = d.Title
		}
		if d.Top > 0 {
			help += fmt.Sprintf(" (top %d)", d.Top)
		}
		list += fmt.Sprintf("  %-13s  %s\n", d.Name, help)
	}
	return list
}
