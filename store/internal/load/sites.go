package load

import (
	"fmt"

	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// otherSiteWarnings warns if the pages that were last received seem to overwrite another site's: they come from another
// host or folder, and most of the codes that both have get another title. A site that has only moved keeps its titles.
func otherSiteWarnings(s *session, f *file) ([]problem.Problem, error) {
	isFolder := f.Format == input.Site
	if f.version.Site != "" || (f.version.Host == "" && !isFolder) {
		return nil, nil
	}
	retitled, err := catalogue.MostlyRetitled(s.tx)
	if err != nil || len(retitled) == 0 {
		return nil, err
	}
	var other string
	if isFolder {
		other, err = ledger.OtherPath(s.tx, retitled, string(input.Site), f.path)
	} else {
		other, err = ledger.OtherHost(s.tx, retitled, f.version.Host)
	}
	if err != nil || other == "" {
		return nil, err
	}
	const advice = "if these are two sites, load the pages and visits of each with its own"
	return []problem.Problem{{
		Cause:    fmt.Sprintf("its pages have the same codes as those from %s, whose titles they replace", other),
		Remedies: []problem.Remedy{problem.WithFlag(advice, "site", "NAME")},
	}}, nil
}
