package report

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// Reader answers reports within one transaction, which must not change the logs. It is the part of store.Reader that
// does so.
type Reader struct {
	tx *db.Tx
	// resolver, sums and fromTotals are zero until a query reads one of tally's relations.
	resolver   *names.Resolver
	sums       *summer
	fromTotals fromTotals

	// lastSplit is what Groups last split by a kind of name, and lastGroups holds each of those groups by its first
	// name. The caller is likely to ask about each in turn.
	lastSplit     siblings
	lastGroups    map[string]selection
	hasCategories map[string]bool
}

// NewReader returns a Reader that has read nothing yet.
func NewReader(t *db.Tx) *Reader {
	return &Reader{tx: t, hasCategories: map[string]bool{}}
}

// Prepare makes a report's statement, and its notes. What the report has no use for in the selection is ignored. It
// fails with ErrNoData if the report's tables are empty.
func (r *Reader) Prepare(d Definition, given api.Selection) (*Prepared, error) {
	p, err := r.start(d, given)
	if err != nil {
		return nil, err
	}
	notes := noteWriter{plan: p.plan, selection: p.selection, resolver: r.resolver, sums: r.sums, out: &p.Description}
	if err := notes.writeAll(); err != nil {
		return nil, err
	}
	if p.selection.By != "" {
		p.groups, err = groupsOf(r.sums, p.plan.logs, p.selection)
		if err != nil {
			return nil, err
		}
	}
	p.roundedQuery = distanceUnitNamed(p.selection.DistanceUnit).rounded(p.plan.query)
	p.Params = d.params(p.selection)
	p.SQL, err = p.sql(p.selection, overRows{r.resolver})
	return p, err
}

// Query runs a statement. One that would write, attach or change a setting is refused.
func (r *Reader) Query(s Statement) (*api.Result, error) {
	p := s.Prepared
	if p.isGrouped() {
		return p.runGroups()
	}
	if isAsPrepared := p != nil && p.reader == r && p.SQL == s.SQL; isAsPrepared {
		quick, err := p.sql(p.selection, r.fromTotals)
		if err != nil {
			return nil, r.tx.Trusted(err)
		}
		s.SQL = quick
	}
	sql, err := s.checkedSQL()
	if err != nil {
		return nil, err
	}
	return r.tx.Query(sql, s.Params)
}

// Groups returns the groups that a report has rows for, in order. by is one of api.Groupings.
func (r *Reader) Groups(d Definition, given api.Selection, by string) ([]api.Group, error) {
	grouped := given
	grouped.By = by
	p, err := r.start(d, grouped)
	if err != nil {
		return nil, err
	}
	if p.selection.By == "" {
		return nil, doesNotApply(byFlag(by), d)
	}
	groups, err := groupsOf(r.sums, p.plan.logs, p.selection)
	if err != nil {
		return nil, err
	}
	var result []api.Group
	r.lastGroups = map[string]selection{}
	for _, g := range groups {
		// What this report has no use for may be of use to another on the group's page, so it stays.
		result = append(result, api.Group{Label: g.label, Selection: g.narrow(given, by)})
		r.lastSplit = g.selection.siblings
		if isKind(by) {
			r.lastGroups[g.selection.names(by)[0]] = g.selection
		}
	}
	return result, nil
}

// Compared returns the comparison that a report on sales, diary or visits makes for a selection.
func (r *Reader) Compared(log string, given api.Selection) (api.Comparison, error) {
	p, err := r.startOnLog(log, given)
	if err != nil {
		return api.Comparison{}, err
	}
	c, err := comparisonFor(r.sums, p.plan.logs, selection{Selection: given})
	return api.Comparison{Now: api.Period(c.now), Before: api.Period(c.before)}, err
}

// History returns what sales, diary or visits holds for the selected names, whatever the selection's period.
func (r *Reader) History(log string, given api.Selection) (api.History, error) {
	allTime := selection{Selection: given}.during(calendar.Period{})
	p, err := r.startOnLog(log, allTime.Selection)
	if err != nil {
		return api.History{}, err
	}
	return historyOf(r.sums, p.plan.logs[0], p.selection)
}

// TimedDates returns the dates that have a selected sale with a time, in order.
func (r *Reader) TimedDates(given api.Selection) ([]string, error) {
	p, err := r.startOnLog(totals.Sales.Name, given)
	if err != nil {
		return nil, err
	}
	return timedDates(r.sums, p.selection)
}

// DaysReported returns each kiosk that has sales in a selection's period, whichever names are selected.
func (r *Reader) DaysReported(given api.Selection) ([]api.Reported, error) {
	period := selection{Selection: given}.period()
	p, err := r.startOnLog(totals.Sales.Name, api.Selection{Since: period.Since, Until: period.Until})
	if err != nil {
		return nil, err
	}
	return daysReported(r.sums, p.selection)
}

// HasCategories reports whether any name of a kind has a category. The kind is one of api.Rollups.
func (r *Reader) HasCategories(kind string) (bool, error) {
	if !isKind(kind) {
		return false, nil
	}
	if has, known := r.hasCategories[kind]; known {
		return has, nil
	}
	if err := r.readRules(); err != nil {
		return false, err
	}
	categories, err := r.resolver.Categories(kind)
	if err != nil {
		return false, err
	}
	r.hasCategories[kind] = len(categories.All()) > 0
	return r.hasCategories[kind], nil
}

// start returns a report with its plan, and with the selection as it applies: checked, and with its names as they are
// printed. The report has the warnings of those steps.
func (r *Reader) start(d Definition, given api.Selection) (*Prepared, error) {
	plan, err := newPlan(r.tx, d)
	if err != nil {
		return nil, err
	}
	s, err := plan.applicable(selection{Selection: given})
	if err != nil {
		return nil, err
	}
	p := &Prepared{reader: r, plan: plan, selection: s}
	// A query that has no file answers from empty tables as any SQL would.
	if d.Name != "" {
		p.Warnings, err = warnOfEmptyTables(r.tx, plan)
		if err != nil {
			return nil, err
		}
	}
	if len(plan.relations) == 0 {
		return p, nil
	}
	if err := r.readRules(); err != nil {
		return nil, err
	}
	chooser := nameChooser{tx: r.tx, resolver: r.resolver, plan: plan, out: &p.Description}
	p.selection, err = chooser.resolveAll(s)
	if label := r.labelInLastSplit(p.selection); label != "" {
		p.selection.siblings = r.lastSplit
		p.selection.label = label
	}
	return p, err
}

// startOnLog is start for a report that reads the rows of one log.
func (r *Reader) startOnLog(log string, given api.Selection) (*Prepared, error) {
	if totals.Find(log) == nil {
		return nil, problem.BadOption(log+" is not one of the three logs", "")
	}
	return r.start(Definition{SQL: "SELECT * FROM clean_" + log}, given)
}

// labelInLastSplit returns the label of the group that a selection is narrowed to, among those that Groups last gave.
// It returns "" if there is none.
func (r *Reader) labelInLastSplit(s selection) string {
	kind := r.lastSplit.kind
	if kind == "" || len(s.names(kind)) == 0 {
		return ""
	}
	group := r.lastGroups[s.names(kind)[0]]
	isRolledUp := s.rollups[kind] != nil
	if isRolledUp != r.lastSplit.areCategories || !slices.Equal(s.names(kind), group.names(kind)) {
		return ""
	}
	return group.label
}

// readRules reads the rules for names, unless it has done so, and sets up what depends on them.
func (r *Reader) readRules() error {
	if r.resolver != nil {
		return nil
	}
	resolver, err := names.NewResolver(r.tx)
	if err != nil {
		return err
	}
	r.resolver = resolver
	r.sums = newSummer(resolver)
	tables := &tempTables{tx: r.tx, made: map[string]*tempTable{}}
	copies := db.NewSortedCopies(r.tx)
	bigrams := &bigramCounter{tx: r.tx, resolver: resolver, sums: r.sums, tables: tables, copies: copies}
	r.fromTotals = fromTotals{resolver: resolver, sums: r.sums, tables: tables, copies: copies, bigrams: bigrams}
	return nil
}
