package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// This file adds categories, patterns and rollups to the model in questions_test.go.

var someCategories = []string{"Sorbets", "Ёлки", "Cone", store.OtherCategory}

// categorised is what a database with categories holds.
type categorised struct {
	*ruled
	categoryRules []store.CategoryRule
	// batches are the rows of the logs, as they came.
	batches []*batch
}

// batch is the rows that one load or one edit added to a log.
type batch struct {
	log  string
	rows []entry
	// load is 0 for an edit.
	load int64
	// stated holds what a till said of each flavor, in its last sale that had a category.
	stated map[string]statedCategory
}

type statedCategory struct{ category, date string }

// latestStated returns the last that tills said of some flavors. Within a file and a day, the first flavor decides.
func (w *categorised) latestStated(flavors ...string) (latest statedCategory) {
	for _, b := range w.batches {
		for _, flavor := range slices.Backward(flavors) {
			if stated, isStated := b.stated[flavor]; isStated && stated.date >= latest.date {
				latest = stated
			}
		}
	}
	return latest
}

// tillCategory returns the latest category that a till gave a flavor or its aliases.
func (w *categorised) tillCategory(name string) string {
	var flavors []string
	for _, flavor := range slices.SortedFunc(slices.Values(ruledNames), inLowerCaseOrder) {
		if w.final("flavor", flavor) != name {
			continue
		}
		if flavor == name {
			flavors = slices.Insert(flavors, 0, flavor)
		} else {
			flavors = append(flavors, flavor)
		}
	}
	return w.latestStated(flavors...).category
}

// withCategories returns a batch of sales as a till's file, and notes what that states.
func (w *categorised) withCategories(b *batch, r *rand.Rand) string {
	b.stated = map[string]statedCategory{}
	text := headers["sales"] + ",category\n"
	for _, e := range b.rows {
		category := oneOf(r, append(list("", "Till's own"), someCategories...))
		text += fmt.Sprintf("%s,%s,%d,%s,%s\n", e.first, e.second, e.amount, e.date, category)
		if category != "" && e.date >= b.stated[e.second].date {
			b.stated[e.second] = statedCategory{category: category, date: e.date}
		}
	}
	for flavor, stated := range b.stated {
		stated.date = cmp.Or(stated.date, w.latestStated(flavor).date)
		b.stated[flavor] = stated
	}
	return text
}

// ownKey returns what a rule for a category is for: a pattern, or the name that its own counts as.
func (w *categorised) ownKey(r store.CategoryRule) string {
	if strings.Contains(r.Name, "*") {
		return r.Name
	}
	return cmp.Or(w.final(r.Kind, r.Name), r.Name)
}

// category returns that of a name which counts as itself, or "".
func (w *categorised) category(kind, name string) string {
	var own, ofAlias, ofPattern, ofPatternOnAlias []string
	var patternRules []store.Rule
	for _, r := range slices.Backward(w.categoryRules) {
		switch {
		case r.Kind != kind:
		case strings.Contains(r.Name, "*"):
			patternRules = append(patternRules, store.Rule{Kind: kind, Name: r.Name, CountsAs: r.Category})
		case w.final(kind, r.Name) != name:
		case r.Name == name:
			own = append(own, r.Category)
		default:
			ofAlias = append(ofAlias, r.Category)
		}
	}
	for _, p := range slices.SortedFunc(slices.Values(patternRules), byPrecedence) {
		if matches(kind, p.Name, name) {
			ofPattern = append(ofPattern, p.CountsAs)
		}
		matchesAlias := func(r store.Rule) bool {
			return r.Kind == kind && matches(kind, p.Name, r.Name) && w.final(kind, r.Name) == name
		}
		if slices.ContainsFunc(w.rules, matchesAlias) {
			ofPatternOnAlias = append(ofPatternOnAlias, p.CountsAs)
		}
	}
	category := cmp.Or(slices.Concat(own, ofAlias, ofPattern, ofPatternOnAlias)...)
	if category == "" && kind == "flavor" {
		return w.tillCategory(name)
	}
	return category
}

func (w *categorised) categoryOrOther(kind, name string) string {
	return cmp.Or(w.category(kind, name), store.OtherCategory)
}

// spellings returns those of a kind that rows have, or that the pages list.
func (w *categorised) spellings(kind string) (spellings []string) {
	for log, kinds := range kindsOfLog {
		for _, e := range w.logs[log] {
			if kinds[0] == kind {
				spellings = append(spellings, e.first)
			} else if kinds[1] == kind {
				spellings = append(spellings, e.second)
			}
		}
	}
	if kind == "page" {
		spellings = slices.AppendSeq(spellings, maps.Keys(w.titles))
	}
	return spellings
}

// isSelectedBy reports whether a value of a selecting flag stands for a name which counts as itself.
func (w *categorised) isSelectedBy(value, kind, name string) bool {
	if category, isCategory := strings.CutPrefix(value, "@"); isCategory {
		return strings.EqualFold(category, w.categoryOrOther(kind, name))
	}
	if !strings.Contains(value, "*") {
		return w.final(kind, value) == name
	}
	return slices.ContainsFunc(append(w.spellings(kind), name), func(spelling string) bool {
		return matches(kind, value, spelling) && w.final(kind, spelling) == name
	})
}

// selectedOfKind returns the field of a selection for a kind of name.
func selectedOfKind(s *store.Selection, kind string) *[]string {
	return map[string]*[]string{
		"kiosk": &s.Kiosks, "flavor": &s.Flavors, "runner": &s.Runners, "type": &s.Types, "page": &s.Pages,
	}[kind]
}

// want returns the rows that a report should have. The names that are not selected are left out as if by a rule.
func (w *categorised) want(report string, s store.Selection) []string {
	narrowed := *w.ruled
	narrowed.show = func(kind, name string) string {
		values := selectedOfKind(&s, kind)
		if values == nil {
			return name
		}
		selectsIt := func(value string) bool { return w.isSelectedBy(value, kind, name) }
		if *values != nil && !slices.ContainsFunc(*values, selectsIt) {
			return ""
		}
		// A page keeps its own title.
		if slices.Contains(s.Rollup, kind) && report != store.TopBigram {
			return w.categoryOrOther(kind, name)
		}
		return name
	}
	return questions[report].want(&narrowed, s)
}

func (w *categorised) anySelection(r *rand.Rand, report string) store.Selection {
	s := questions[report].anySelection(r)
	s.Names = nil
	values := slices.Concat(ruledNames[:3], patterns, list("@Sorbets", "@ёлки", "@Cone", "@other", "@None"))
	for _, kind := range store.Rollups() {
		// The average is the whole club's, which leaving runners out would change.
		isModelled := kind != "runner" || report != store.AboveAverage
		if r.IntN(3) == 0 && isModelled {
			*selectedOfKind(&s, kind) = list(oneOf(r, values), oneOf(r, values))
		}
		if r.IntN(2) == 0 {
			s.Rollup = append(s.Rollup, kind)
		}
	}
	return s
}

func (w *categorised) addCategoryRule(r *rand.Rand) {
	rule := store.CategoryRule{
		Kind:     oneOf(r, store.Rollups()),
		Name:     oneOf(r, slices.Concat(ruledNames, patterns, list("New"))),
		Category: oneOf(r, someCategories),
	}
	w.categoryRules = append(slices.DeleteFunc(w.categoryRules, func(old store.CategoryRule) bool {
		isForSameName := old.Kind == rule.Kind && w.ownKey(old) == w.ownKey(rule)
		isReplaced := old.Name == rule.Name || old.Category != rule.Category
		return isForSameName && isReplaced
	}), rule)
	_, err := w.f.AddCategoryRules(w.f.t.Context(), rule)
	must(w.f.t, err)
}

func (w *categorised) removeCategoryRule(r *rand.Rand) {
	if len(w.categoryRules) == 0 {
		return
	}
	rule := oneOf(r, w.categoryRules)
	w.categoryRules = slices.DeleteFunc(w.categoryRules, func(old store.CategoryRule) bool {
		return old.Kind == rule.Kind && w.ownKey(old) == w.ownKey(rule)
	})
	must(w.f.t, w.f.RemoveCategoryRules(w.f.t.Context(), rule.Kind, rule.Name))
}

// addBatch loads some rows into a log, or inserts them as a user of sqlite3 would.
func (w *categorised) addBatch(r *rand.Rand, log string, byHand bool) {
	b := &batch{log: log}
	var inserts string
	for range 6 {
		e := entry{first: oneOf(r, ruledNames), second: oneOf(r, ruledNames), amount: 1 + r.Int64N(5)}
		e.date = oneOf(r, ruledDates)
		b.rows = append(b.rows, e)
		columns, row := values(log, e)
		inserts += "INSERT INTO " + log + columns + " VALUES " + row + ";"
	}
	again := store.LoadOptions{Mode: store.Again}
	switch {
	case byHand:
		w.f.edit(inserts)
	case log == "sales":
		b.load = w.f.loadWith(log, "", w.withCategories(b, r), again).ID
	default:
		b.load = w.f.loadWith(log, "", asCSV(log, b.rows), again).ID
	}
	w.batches = append(w.batches, b)
}

// unload undoes any load but the first of each log, which keeps the logs from being empty.
func (w *categorised) unload(r *rand.Rand) {
	i := r.IntN(len(w.batches))
	if i >= len(allLogs) && w.batches[i].load != 0 {
		w.f.unload(w.batches[i].load)
		w.batches = slices.Delete(w.batches, i, i+1)
	}
}

// rename gives the rows of a kiosk, a runner or a page to another, by hand.
func (w *categorised) rename(r *rand.Rand) {
	log := oneOf(r, allLogs)
	from := oneOf(r, ruledNames)
	to := oneOf(r, ruledNames)
	column, _, _ := strings.Cut(headers[log], ",")
	w.f.edit(fmt.Sprintf("UPDATE %s SET %s = ? WHERE %[2]s = ?", log, column), to, from)
	for _, b := range w.batches {
		for i, e := range b.rows {
			if b.log == log && e.first == from {
				b.rows[i].first = to
			}
		}
	}
}

func (w *categorised) takeAnyStep(r *rand.Rand) {
	switch r.IntN(12) {
	case 0:
		w.addBatch(r, oneOf(r, allLogs), true)
	case 1, 2:
		w.addBatch(r, oneOf(r, append(list("sales"), allLogs...)), false)
	case 3:
		w.unload(r)
	case 4:
		w.rename(r)
	case 5, 6:
		w.addRule(w.f, r)
	case 7:
		w.removeCategoryRule(r)
	default:
		w.addCategoryRule(r)
	}
}

// checkReports holds tally's own answers against the model. It returns their scripts, and what those should print.
func (w *categorised) checkReports(r *rand.Rand) (scripts string, all []string) {
	t := w.f.t
	for _, name := range slices.Sorted(maps.Keys(questions)) {
		s := w.anySelection(r, name)
		want := w.want(name, s)
		must(t, w.f.Read(t.Context(), func(reader *store.Reader) error {
			report, err := reader.Report(name, s)
			must(t, err)
			got, err := lines(reader, report.Statement)
			must(t, err)
			equal(t, fmt.Sprintf("%s of %+v under %v and %v", name, s, w.rules, w.categoryRules), got, want)
			script, err := report.Script()
			scripts += script
			return err
		}))
		all = append(all, want...)
	}
	return scripts, all
}

// checkCategories holds Names and the view name_categories against the model. The view may also have names whose last
// row an edit has taken, unless tally has written since.
func (w *categorised) checkCategories(mayHaveMore bool) {
	t := w.f.t
	inView := w.f.shell("SELECT kind, name, category FROM name_categories")
	var want []string
	for _, kind := range store.Rollups() {
		var names []store.Name
		must(t, w.f.Read(t.Context(), func(reader *store.Reader) (err error) {
			names, err = reader.Names(kind)
			return err
		}))
		for _, name := range names {
			final := w.final(kind, name.Name)
			category := ""
			if final != "" {
				category = w.category(kind, final)
			}
			what := fmt.Sprintf("%s %s under %v and %v", kind, name.Name, w.rules, w.categoryRules)
			equal(t, what, name.Category, category)
			if category != "" {
				want = append(want, kind+"|"+final+"|"+category)
			}
		}
	}
	if mayHaveMore {
		inView = slices.DeleteFunc(inView, func(row string) bool {
			isRight := w.category(column(row, 0), column(row, 1)) == column(row, 2)
			return isRight && !slices.Contains(want, row)
		})
	}
	slices.Sort(want)
	slices.Sort(inView)
	equal(t, "name_categories", inView, slices.Compact(want))
}

func TestCategoriesAgainstAModel(t *testing.T) {
	t.Parallel()
	needShell(t)
	for seed := range unlessShort[uint64](12, 1) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			checkCategorised(t, rand.New(rand.NewPCG(seed, 1)))
		})
	}
}

func checkCategorised(t *testing.T, r *rand.Rand) {
	f := newFixture(t)
	w := &categorised{ruled: &ruled{f: f, titles: map[string]string{}}}
	for _, code := range ruledNames[3:] {
		w.titles[code] = oneOf(r, []string{"go go art", "art club меню"})
	}
	f.load("pages", "", pagesCSV(w.titles))
	for _, log := range allLogs {
		w.addBatch(r, log, false)
	}
	for range 3 {
		for range 16 {
			w.takeAnyStep(r)
		}
		w.logs = map[string][]entry{}
		for _, b := range w.batches {
			w.logs[b.log] = append(w.logs[b.log], b.rows...)
		}
		scripts, want := w.checkReports(r)
		// SQL cannot fold a Cyrillic name that was typed in by hand, until tally has written.
		if f.query("SELECT 1 FROM tally_names WHERE by_hand AND key GLOB '*[ЁЯ]*'") == nil {
			w.checkCategories(true)
		}
		f.Settle(t.Context())
		equal(t, "the scripts in sqlite3", f.shell(scripts), want)
		w.checkCategories(false)
	}
	f.expectSound()
}
