package report

import (
	"slices"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// plan is a report as it stands in one database, whatever is selected.
type plan struct {
	definition Definition
	// query is the definition's, as Definition.query gives it, with exact sums of scoops.
	query string
	// relations are those that tally defines for it, and logs those that they read.
	relations []relation
	logs      []*totals.Log
	// flags are the selecting flags that apply to it.
	flags []string
}

// definer defines the relations of a query. It is overRows or fromTotals.
type definer interface {
	// define returns the query of a relation.
	define(r relation, s selection, side side) (string, error)
	// materialization returns what stands between the AS of its CTE and that query.
	materialization() string
}

func newPlan(t *db.Tx, d Definition) (*plan, error) {
	query, err := d.query()
	if err != nil {
		return nil, err
	}
	p := &plan{definition: d, query: query}
	for _, r := range relationsIn(query) {
		isReplaced, err := isReplacedByUser(t, d, r)
		if err != nil {
			return nil, err
		}
		if !isReplaced {
			p.relations = append(p.relations, r.trimmedFor(query))
		}
	}
	p.logs = logsOf(p.relations)
	p.flags = flagsOf(d, p.relations)
	if !isBuiltIn(d) {
		p.query, err = withExactSums(t, query)
	}
	return p, err
}

// isReplacedByUser reports whether a report reads a table or view of the user's in place of a selected_ relation. The
// built-in reports never do.
func isReplacedByUser(t *db.Tx, d Definition, r relation) (bool, error) {
	if r.shape == rowsOfLog || isBuiltIn(d) {
		return false, nil
	}
	o, err := t.Find(r.name)
	isReadable := o.Type == "table" || o.Type == "view"
	return isReadable && o.SQL != migrations.Find(r.name).SQL, err
}

// applicable returns a selection without what the report has no use for. It fails if what is left is wrong.
func (p *plan) applicable(s selection) (selection, error) {
	s = s.keepOnly(flagsOf(p.definition, relationsIn(p.definition.SQL)))
	// A flag may have been for a relation that the user has replaced, and must not pass for applied.
	for _, setting := range s.settings() {
		if setting.isSet && !slices.Contains(p.flags, setting.flag) {
			return s, doesNotApply(setting.flag, p.definition)
		}
	}
	return s, s.Check()
}

// reads reports whether tally defines a relation for the query.
func (p *plan) reads(name string) bool {
	return slices.ContainsFunc(p.relations, func(r relation) bool { return r.name == name })
}

// sumsRevenue reports whether the query reads the money of sales.
func (p *plan) sumsRevenue() bool {
	return slices.Contains(p.logs, totals.Sales) && sqltext.Mentions(p.query, centsColumn.name)
}

// withRelations returns a form of the plan's query, with a CTE before it for each relation that it reads.
func (p *plan) withRelations(query string, s selection, side side, how definer) (string, error) {
	var ctes []string
	for _, r := range p.relations {
		sql, err := how.define(r, s, side)
		if err != nil {
			return "", err
		}
		// A period without a sale has no ranking of flavors.
		if r.name == selectedFlavors && s.period().IsSet() && p.reads(selectedSales) {
			sql = filtered(sql, []string{"EXISTS (SELECT 1 FROM " + selectedSales + ")"})
		}
		ctes = append(ctes, r.name+" AS "+how.materialization()+"(\n"+indented(sql)+"\n)")
	}
	return sqltext.With(query, ctes), nil
}
