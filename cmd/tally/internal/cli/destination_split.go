package cli

import (
	"cmp"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/store"
)

// outputFile is a file to write, and what it shows.
type outputFile struct {
	path      string
	selection store.Selection
}

// splitKindOf returns "kiosk" or "type" if a path asks for a file for each name of that kind, or else "". It fails
// if that kind does not narrow one of some reports, whose parameters the selection fills.
func splitKindOf(path string, selection store.Selection, reports []store.Definition) (string, error) {
	found := ""
	for _, kind := range []string{"kiosk", "type"} {
		if !strings.Contains(path, "{"+kind+"}") {
			continue
		}
		if found != "" {
			return "", option.Bad("output", "takes {kiosk} or {type}, and not both", "")
		}
		found = kind
		for _, report := range reports {
			if !narrows(kind, report, selection) {
				cause := "with {" + kind + "} does not apply to " + cmp.Or(report.Name, "this SQL")
				return "", option.Bad("output", cause, "", option.Remedy(kind, "", "must narrow the report"))
			}
		}
	}
	return found, nil
}

// narrows reports whether the flag of a kind of name applies to a report.
func narrows(kind string, report store.Definition, selection store.Selection) bool {
	// Check would also fail for a parameter with no value. Any date will do for :since and :until.
	parameters := store.Selection{Params: selection.Params, Top: selection.Top, Since: "2000-01-01"}
	return report.Check(parameters, kind) == nil
}

// splitFile returns a file for each selected name of a kind that has ever had rows in a report. A name with none in
// the period gets its file too, or the one from an earlier period would stay and look current.
func splitFile(r *store.Reader, report store.Definition, whole outputFile, kind string) ([]outputFile, error) {
	allDates := withPeriodOf(whole.selection, store.Selection{})
	groups, err := r.Groups(report, allDates, kind)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, group := range groups {
		names = append(names, group.Label)
	}
	var files []outputFile
	for i, name := range paths.SafeNames(names) {
		selection := withPeriodOf(groups[i].Selection, whole.selection)
		// A group's selection lacks the names of the other kind, which a dashboard's further reports may take.
		if kind == "kiosk" {
			selection.Types = whole.selection.Types
		} else {
			selection.Kiosks = whole.selection.Kiosks
		}
		path := strings.ReplaceAll(whole.path, "{"+kind+"}", name)
		files = append(files, outputFile{path: path, selection: selection})
	}
	return files, nil
}

// withPeriodOf returns a selection with the dates and the comparison of another.
func withPeriodOf(selection, other store.Selection) store.Selection {
	selection.Since = other.Since
	selection.Until = other.Until
	selection.Period = other.Period
	selection.Compare = other.Compare
	return selection
}
