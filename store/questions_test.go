package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// This file checks every report, with rules, groups and comparisons, against a model
// that rewrites each row by the rules and then answers in the plainest way.

var (
	ruledNames = []string{"Choc", "Chocolate", "Cone", "a[1]", "a?", "ab", "Яблоко", "Ёж"}
	patterns   = []string{"Choc*", "C*", "*e", "a[*", "a?*", "*о*о", "*"}
	ruledWords = []string{"go", "art", "anne's", "меню", "go art", "anne’s club go", "a*", "*'s", "м*ю"}
	ruledDates = []string{
		"", "2025-03-02", "2025-12-31", "2026-01-01", "2026-02-28", "2026-03-01", "2026-03-02", "2026-04-01",
	}
)

// ruled is what a database with rules holds.
type ruled struct {
	f      *fixture
	rules  []store.Rule
	logs   map[string][]entry
	titles map[string]string
	// show, if set, returns what a report makes of a name once the rules have been applied, or "" to leave it out.
	show func(kind, name string) string
}

// keyOf returns the form by which names of a kind are compared.
func keyOf(kind, name string) string {
	if kind == "page" {
		return name
	}
	return strings.ReplaceAll(strings.ToLower(name), "’", "'")
}

func matches(kind, pattern, name string) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(keyOf(kind, pattern)), `\*`, ".*")
	return regexp.MustCompile("^" + expression + "$").MatchString(keyOf(kind, name))
}

func isPattern(r store.Rule) bool { return strings.Contains(r.Name, "*") }

func isExclusion(r store.Rule) bool { return r.CountsAs == "" }

// byPrecedence puts a plain name before a pattern, a longer pattern before a shorter, and an exclusion before an alias.
func byPrecedence(a, b store.Rule) int {
	// As text, false sorts before true.
	order := func(r store.Rule) string {
		return fmt.Sprintf("%t %d %t %s", isPattern(r), 99-len([]rune(r.Name)), !isExclusion(r), keyOf(r.Kind, r.Name))
	}
	return cmp.Compare(order(a), order(b))
}

// matching returns the rules that match a name.
func (w *ruled) matching(kind, name string) (rules []store.Rule) {
	for _, r := range w.rules {
		if r.Kind == kind && matches(kind, r.Name, name) {
			rules = append(rules, r)
		}
	}
	return rules
}

// countsAs follows the rules from a name. It returns "" for one that is excluded, and false for a circle.
func (w *ruled) countsAs(kind, name string) (string, bool) {
	for range len(w.rules) + 1 {
		rules := w.matching(kind, name)
		if rules == nil {
			return name, true
		}
		deciding := slices.MinFunc(rules, byPrecedence)
		if isExclusion(deciding) {
			return "", true
		}
		// A pattern that matches its own target leaves it as it is, to be excluded or not.
		if isPattern(deciding) && deciding.CountsAs == name {
			if slices.ContainsFunc(rules, isExclusion) {
				return "", true
			}
			return name, true
		}
		name = deciding.CountsAs
	}
	return "", false
}

func (w *ruled) final(kind, name string) string {
	name, _ = w.countsAs(kind, name)
	return name
}

// shown returns a name as a report has it, or "".
func (w *ruled) shown(kind, name string) string {
	name = w.final(kind, name)
	if name == "" || w.show == nil {
		return name
	}
	return w.show(kind, name)
}

// kindsOfLog holds the kinds of an entry's first and second text. No rule is for a visit's id.
var kindsOfLog = map[string][2]string{
	"sales":  {"kiosk", "flavor"},
	"diary":  {"runner", "type"},
	"visits": {"page", "id"},
}

// nameOfKind returns an entry's kiosk, flavor, runner or type, or "" for no kind.
func nameOfKind(e entry, kind string) string {
	switch kind {
	case "kiosk", "runner":
		return e.first
	case "flavor", "type":
		return e.second
	}
	return ""
}

// rows returns a log as the rules leave it.
func (w *ruled) rows(log string) (rows []entry) {
	for _, e := range w.logs[log] {
		e.first = w.shown(kindsOfLog[log][0], e.first)
		e.second = w.shown(kindsOfLog[log][1], e.second)
		if e.first != "" && e.second != "" {
			rows = append(rows, e)
		}
	}
	return rows
}

// listed returns what the kiosks or the flavors of the sales count as.
func (w *ruled) listed(kind string) (names []string) {
	for _, e := range w.logs["sales"] {
		if name := w.shown(kind, nameOfKind(e, kind)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// question is a report as the model knows it.
type question struct {
	// kind is that of the names which Selection.Names stands for, if any.
	log, kind string
	// subject is the number of columns after the rank that name a row.
	subject int
	// figure is the place of the ranked column, or 0 if the report is no ranking.
	figure int
	// top is its usual length.
	top    int
	answer func(w *ruled, rows []entry, s store.Selection) []string
}

var questions = map[string]question{
	"top-flavors":   {log: "sales", kind: "kiosk", subject: 1, figure: 2, top: 3, answer: (*ruled).flavors},
	"above-average": {log: "diary", kind: "type", top: -1, answer: (*ruled).aboveAverage},
	"top-bigram":    {log: "visits", subject: 2, figure: 3, top: 1, answer: (*ruled).bigrams},
	"kiosks":        {log: "sales", kind: "kiosk", subject: 1, figure: 2, top: -1, answer: (*ruled).kiosks},
	"leaderboard":   {log: "diary", kind: "type", subject: 1, figure: 3, top: -1, answer: (*ruled).leaderboard},
	"top-pages":     {log: "visits", subject: 1, figure: 3, top: 10, answer: (*ruled).pages},
}

func (w *ruled) flavors(sales []entry, s store.Selection) []string {
	return naiveFlavors(w.listed("flavor"), sales, s)
}

func (*ruled) aboveAverage(diary []entry, s store.Selection) []string { return naiveRunners(diary, s) }

func (w *ruled) bigrams(visits []entry, s store.Selection) []string {
	ignored := slices.Clone(s.Ignore)
	for _, r := range w.rules {
		if r.Kind == "word" {
			ignored = append(ignored, r.Name)
		}
	}
	return naiveBigramsWithout(w.titles, visits, s, func(first, second string) bool {
		return slices.ContainsFunc(ignored, func(item string) bool {
			isInPhrase := strings.Contains(keyOf("word", " "+item+" "), keyOf("word", " "+first+" "+second+" "))
			return isInPhrase || matches("word", item, first) || matches("word", item, second)
		})
	})
}

func (w *ruled) kiosks(sales []entry, s store.Selection) []string {
	totals := map[string]int64{}
	flavors := map[string]map[string]int64{}
	for _, kiosk := range w.listed("kiosk") {
		if s.Names == nil || slices.Contains(s.Names, kiosk) {
			totals[kiosk] = 0
			flavors[kiosk] = map[string]int64{}
		}
	}
	for _, e := range sales {
		if selects(s, e.first, e.date) {
			totals[e.first] += e.thousandths()
			flavors[e.first][e.second] += e.thousandths()
		}
	}
	rows := ranking(totals, cmp.Or(s.Top, -1))
	for i, row := range rows {
		rows[i] += "|"
		for _, best := range ranking(flavors[column(row, 1)], 1) {
			rows[i] += column(best, 1)
		}
	}
	return rows
}

func (*ruled) leaderboard(diary []entry, s store.Selection) []string {
	runners, _ := naiveDistances(diary, s)
	metres := map[string]int64{}
	for name, own := range runners {
		metres[name] = 1000 * own.metres
	}
	rows := ranking(metres, cmp.Or(s.Top, -1))
	for i, row := range rows {
		name := column(row, 1)
		own := runners[name]
		mean := toTwoPlaces(own.metres, own.workouts)
		rows[i] = fmt.Sprintf("%d|%s|%d|%d|%s", i+1, name, own.workouts, own.metres, mean)
	}
	return rows
}

func (w *ruled) pages(visits []entry, s store.Selection) (rows []string) {
	views := map[string]int64{}
	for _, e := range visits {
		if selects(s, "", e.date) {
			views[e.first] += e.amount
		}
	}
	codes := slices.SortedFunc(maps.Keys(views), func(a, b string) int {
		return cmp.Or(cmp.Compare(views[b], views[a]), cmp.Compare(a, b))
	})
	for i, code := range codes {
		if s.Top <= 0 || i < s.Top {
			rows = append(rows, fmt.Sprintf("%d|%s|%s|%d", i+1, code, w.titles[code], views[code]))
		}
	}
	return rows
}

func column(row string, i int) string { return strings.Split(row, "|")[i] }

// compared adds to a ranking the columns before and change.
func (q question) compared(w *ruled, rows []entry, s store.Selection) []string {
	answer := q.answer(w, rows, s)
	if s.Compare == "" {
		return answer
	}
	subject := func(row string) string { return fmt.Sprint(strings.Split(row, "|")[1 : 1+q.subject]) }
	then := s
	then.Top = -1
	then.Since, then.Until = w.before(q.log, s)
	earlier := q.answer(w, rows, then)
	before := map[string]int64{}
	for _, row := range earlier {
		before[subject(row)] = thousandthsIn(column(row, q.figure))
	}
	for i, row := range answer {
		now := thousandthsIn(column(row, q.figure))
		answer[i] += fmt.Sprintf("|%s|%s", inUnits(before[subject(row)]), inUnits(now-before[subject(row)]))
		delete(before, subject(row))
	}
	// Whoever had a figure before and has none is listed last, while there is room.
	for _, row := range earlier {
		if was := before[subject(row)]; was != 0 && len(answer) != cmp.Or(s.Top, q.top) {
			cells := strings.Split(row, "|")
			cells[0] = fmt.Sprint(len(answer) + 1)
			cells[q.figure] = "0"
			if q.log == "diary" {
				// These are the workouts and their mean.
				cells[2] = "0"
				cells[4] = ""
			}
			answer = append(answer, fmt.Sprintf("%s|%s|%s", strings.Join(cells, "|"), inUnits(was), inUnits(-was)))
		}
	}
	return answer
}

// before returns the days that a selection is compared with: as many as its period has, up to the log's last row.
func (w *ruled) before(log string, s store.Selection) (since, until string) {
	// Seen from long before, no period is cut short.
	var c store.Comparison
	must(w.f.t, w.f.Read(w.f.t.Context(), func(r *store.Reader) (err error) {
		s.Until = cmp.Or(s.Until, max(s.Since, modelToday))
		s.Now = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
		c, err = r.Compared(log, s)
		return err
	}))
	end := ""
	for _, e := range w.logs[log] {
		if e.date >= s.Since && e.date <= modelToday {
			end = max(end, e.date)
		}
	}
	end = cmp.Or(end, modelToday)
	if end < s.Since || end >= s.Until {
		return c.Before.Since, c.Before.Until
	}
	day := func(date string) time.Time {
		parsed, _ := time.Parse(time.DateOnly, date)
		return parsed
	}
	asFar := day(c.Before.Since).Add(day(end).Sub(day(s.Since)))
	return c.Before.Since, min(c.Before.Until, asFar.Format(time.DateOnly))
}

const modelToday = "2026-03-02"

func dateLabel(by string, day time.Time) string {
	switch by {
	case "week":
		for day.Weekday() != time.Monday {
			day = day.AddDate(0, 0, -1)
		}
	case "month":
		return day.Format("2006-01")
	case "quarter":
		return fmt.Sprintf("%d-Q%d", day.Year(), (day.Month()+2)/3)
	case "year":
		return day.Format("2006")
	}
	return day.Format(time.DateOnly)
}

// group returns the label of a row's group, and the selection that is narrowed to it.
func group(s store.Selection, name, date string) (string, store.Selection) {
	if s.By == "kiosk" || s.By == "type" {
		s.Names = []string{name}
		return name, s
	}
	day, _ := time.Parse(time.DateOnly, date)
	// end steps from the day to one end of its group, or of the period.
	end := func(step int, bound string) string {
		last := day
		for last.Format(time.DateOnly) != bound && dateLabel(s.By, last.AddDate(0, 0, step)) == dateLabel(s.By, day) {
			last = last.AddDate(0, 0, step)
		}
		return last.Format(time.DateOnly)
	}
	s.Since, s.Until = end(-1, s.Since), end(1, s.Until)
	return dateLabel(s.By, day), s
}

// want returns the rows that the report should have.
func (q question) want(w *ruled, s store.Selection) (answer []string) {
	s.Names = slices.Clone(s.Names)
	for i, name := range s.Names {
		s.Names[i] = w.final(q.kind, name)
	}
	rows := w.rows(q.log)
	if s.By == "" {
		return q.compared(w, rows, s)
	}
	groups := q.groups(w, rows, s)
	for _, label := range slices.SortedFunc(maps.Keys(groups), inLowerCaseOrder) {
		for _, row := range q.compared(w, rows, groups[label]) {
			answer = append(answer, label+"|"+row)
		}
	}
	return answer
}

// groups returns the selection of each group that has rows, by its label.
func (q question) groups(w *ruled, rows []entry, s store.Selection) map[string]store.Selection {
	isByName := s.By == q.kind
	// A name also has a group if it has rows only in the period before.
	earlier := s
	if s.Compare != "" && isByName {
		earlier.Since, earlier.Until = w.before(q.log, s)
	}
	groups := map[string]store.Selection{}
	for _, e := range rows {
		name := nameOfKind(e, q.kind)
		isSelected := selects(s, name, e.date) || selects(earlier, name, e.date)
		hasGroup := isByName || e.date != ""
		if isSelected && hasGroup {
			label, narrowed := group(s, name, e.date)
			groups[label] = narrowed
		}
	}
	return groups
}

func (q question) anySelection(r *rand.Rand) store.Selection {
	s := store.Selection{Top: r.IntN(4) - 1, Now: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)}
	if r.IntN(2) == 0 {
		s.By = oneOf(r, []string{"day", "week", "month", "quarter", "year", q.kind, q.kind, q.kind})
	}
	if r.IntN(3) > 0 {
		s.Since = oneOf(r, ruledDates[:6])
		s.Until = oneOf(r, []string{"", "2026-03-01", "2026-03-31"})
	}
	if q.figure > 0 && s.Since != "" {
		s.Compare = oneOf(r, []string{"", "previous", "year-ago", "2026-Q1"})
	}
	if q.kind != "" && r.IntN(2) == 0 {
		s.Names = []string{oneOf(r, ruledNames), oneOf(r, ruledNames), "New"}
	}
	if r.IntN(3) == 0 {
		s.Ignore = []string{oneOf(r, ruledWords)}
	}
	return s
}

// addRows loads some rows into each log, or inserts them as a user of sqlite3 would.
func (w *ruled) addRows(f *fixture, r *rand.Rand, names []string, byHand bool) {
	for _, log := range slices.Sorted(maps.Keys(headers)) {
		var rows []entry
		var inserts string
		for range 8 {
			e := entry{first: oneOf(r, names), second: oneOf(r, names), amount: r.Int64N(5), date: oneOf(r, ruledDates)}
			if log != "visits" {
				// That makes some refunds, and some distances unknown.
				e.amount--
			}
			if log == "sales" {
				e.fraction = oneOf(r, someFractions)
			}
			rows = append(rows, e)
			columns, row := values(log, e)
			inserts += "INSERT INTO " + log + columns + " VALUES " + row + ";"
		}
		w.logs[log] = append(w.logs[log], rows...)
		if byHand {
			f.edit(inserts)
		} else {
			f.loadWith(log, "", asCSV(log, rows), store.LoadOptions{Mode: store.Again})
		}
	}
}

// addRule adds a rule, unless the model finds a circle, for which the store must refuse it.
func (w *ruled) addRule(f *fixture, r *rand.Rand) {
	rule := store.Rule{Kind: oneOf(r, store.Kinds()), Name: oneOf(r, slices.Concat(ruledNames, patterns))}
	if rule.Kind == "word" {
		rule.Name = oneOf(r, ruledWords)
	} else if r.IntN(4) > 0 {
		rule.CountsAs = oneOf(r, append([]string{"New"}, ruledNames...))
	}
	before := w.rules
	w.rules = append(slices.DeleteFunc(slices.Clone(before), func(old store.Rule) bool {
		return old.Kind == rule.Kind && old.Name == rule.Name && isExclusion(old) == isExclusion(rule)
	}), rule)
	_, err := f.AddRules(f.t.Context(), rule)
	for _, other := range w.rules {
		if _, ends := w.countsAs(other.Kind, other.CountsAs); other.CountsAs != "" && !ends {
			wantError(f.t, err, store.ErrBadOption, "circle")
			w.rules = before
			return
		}
	}
	must(f.t, err)
}

// modelledWithMoney are the reports that money_test.go and orders_test.go hold against a model.
var modelledWithMoney = list(
	"bests", "busy-hours", "flavor-revenue", "flavor-share", "kiosk-revenue", "pace", "sales-summary")

func (w *ruled) checkReports(f *fixture, r *rand.Rand) {
	var scripts string
	var all []string
	for _, d := range store.Reports() {
		q, isHere := questions[d.Name]
		if !isHere {
			if !slices.Contains(modelledWithMoney, d.Name) {
				f.t.Fatalf("no test holds the report %s against a model: add it to questions", d.Name)
			}
			continue
		}
		s := q.anySelection(r)
		want := q.want(w, s)
		must(f.t, f.Read(f.t.Context(), func(reader *store.Reader) error {
			report, err := reader.Prepare(d, s)
			must(f.t, err)
			got, err := lines(reader, report.Statement)
			must(f.t, err)
			equal(f.t, fmt.Sprintf("%s of %+v under %v", d.Name, s, w.rules), got, want)
			script, err := report.Script()
			scripts += script
			all = append(all, want...)
			return err
		}))
	}
	f.Settle(f.t.Context())
	equal(f.t, "the scripts in sqlite3", f.shell(scripts), all)
}

// SQLite refuses a statement that opens over 1,000 tables, and counts a CTE's each time that it is named.
func TestTheLargestStatementsRun(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 0))
	f := newFixture(t)
	w := &ruled{f: f, logs: map[string][]entry{}, titles: map[string]string{"Ёж": "go art"}}
	f.load("pages", "", pagesCSV(w.titles))
	for _, kind := range store.Kinds()[:5] {
		w.rules = append(w.rules,
			store.Rule{Kind: kind, Name: "Я*", CountsAs: "Ёж"},
			store.Rule{Kind: kind, Name: "Ё*", CountsAs: "Ёж"},
			store.Rule{Kind: kind, Name: "ab"})
	}
	_, err := f.AddRules(t.Context(), w.rules...)
	must(t, err)
	w.addRows(f, r, []string{"Яблоко", "Ёж"}, true)
	for name, q := range questions {
		s := store.Selection{
			Since: "2025-01-01", Until: "2026-12-31", Compare: "previous",
			DistanceUnit: "km", By: q.kind, Names: []string{"Яблоко"},
		}
		hasRows := q.want(w, store.Selection{Since: s.Since, By: q.kind}) != nil
		equal(t, name+" has rows", f.report(name, s) != nil, hasRows)
	}
}

func TestQuestionsAgainstAModel(t *testing.T) {
	t.Parallel()
	needShell(t)
	for seed := range unlessShort[uint64](30, 1) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			checkQuestions(t, rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

func checkQuestions(t *testing.T, r *rand.Rand) {
	f := newFixture(t)
	w := &ruled{f: f, logs: map[string][]entry{}, titles: map[string]string{}}
	for _, code := range ruledNames[1:] {
		w.titles[code] = oneOf(r, []string{"go go art", "anne’s club go", "меню anne's club", "art club меню"})
	}
	f.load("pages", "", pagesCSV(w.titles))
	w.addRows(f, r, ruledNames[:5], false)
	for range r.IntN(16) {
		w.addRule(f, r)
	}
	w.addRows(f, r, ruledNames, r.IntN(2) == 0)
	w.checkReports(f, r)
	f.expectSound()

	// The views need a write to fold what was added by hand.
	w.addRows(f, r, ruledNames, false)
	for name, view := range rankingViews {
		equal(t, view, f.shell("SELECT * FROM "+view), questions[name].want(w, store.Selection{Top: -1}))
	}
}
