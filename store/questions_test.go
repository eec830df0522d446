package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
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
	ruledDates = []string{"", "2025-03-02", "2025-12-31", "2026-01-01", "2026-02-28", "2026-03-01", "2026-03-02", "2026-04-01"}
)

// ruled is what a database with rules holds.
type ruled struct {
	f      *fixture
	rules  []store.Rule
	logs   map[string][]entry
	titles map[string]string
}

func fold(kind, name string) string {
	if kind == "page" {
		return name
	}
	return strings.ReplaceAll(strings.ToLower(name), "’", "'")
}

func matches(kind, pattern, name string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(fold(kind, pattern)), `\*`, ".*") + "$").MatchString(fold(kind, name))
}

// countsAs follows the rules from a name. It returns "" for one that is excluded, and false for a circle.
func (w *ruled) countsAs(kind, name string) (string, bool) {
	for range len(w.rules) + 1 {
		found := slices.DeleteFunc(slices.Clone(w.rules), func(r store.Rule) bool { return r.Kind != kind || !matches(kind, r.Name, name) })
		if len(found) == 0 {
			return name, true
		}
		weight := func(r store.Rule) string {
			return fmt.Sprintf("%t %d %t %s", strings.Contains(r.Name, "*"), 99-len([]rune(r.Name)), r.CountsAs != "", fold(kind, r.Name))
		}
		r := slices.MinFunc(found, func(a, b store.Rule) int { return cmp.Compare(weight(a), weight(b)) })
		ownTarget := strings.Contains(r.Name, "*") && r.CountsAs == name
		switch {
		case r.CountsAs == "", ownTarget && slices.ContainsFunc(found, func(r store.Rule) bool { return r.CountsAs == "" }):
			return "", true
		case ownTarget:
			return name, true
		}
		name = r.CountsAs
	}
	return "", false
}

func (w *ruled) final(kind, name string) string {
	name, _ = w.countsAs(kind, name)
	return name
}

// rows returns a log as the rules leave it.
func (w *ruled) rows(log string) (rows []entry) {
	kinds := map[string][2]string{"sales": {"kiosk", "flavor"}, "diary": {"runner", "type"}, "visits": {"page", "id"}}[log]
	for _, e := range w.logs[log] {
		e.first, e.second = w.final(kinds[0], e.first), w.final(kinds[1], e.second)
		if e.first != "" && e.second != "" {
			rows = append(rows, e)
		}
	}
	return rows
}

// listed returns what the kiosks or the flavors of the sales count as.
func (w *ruled) listed(kind string) (names []string) {
	for _, e := range w.logs["sales"] {
		if name := w.final(kind, map[string]string{"kiosk": e.first, "flavor": e.second}[kind]); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (w *ruled) isIgnored(pair []string, ignore []string) bool {
	for _, r := range w.rules {
		if r.Kind == "word" {
			ignore = append(slices.Clone(ignore), r.Name)
		}
	}
	return slices.ContainsFunc(ignore, func(item string) bool {
		inPhrase := strings.Contains(fold("word", " "+item+" "), fold("word", " "+pair[0]+" "+pair[1]+" "))
		return inPhrase || matches("word", item, pair[0]) || matches("word", item, pair[1])
	})
}

// question is a report as the model knows it.
type question struct {
	log, kind string
	// subject is the number of columns after the rank that name a row, and figure the ranked column. It is 0 for no
	// ranking.
	subject, figure int
	// top is its usual length.
	top    int
	answer func(w *ruled, rows []entry, s store.Selection) []string
}

var questions = map[string]question{
	"top-flavors": {"sales", "kiosk", 1, 2, 3, func(w *ruled, rows []entry, s store.Selection) []string {
		return naiveFlavors(w.listed("flavor"), rows, s)
	}},
	"above-average": {"diary", "type", 0, 0, -1, func(_ *ruled, rows []entry, s store.Selection) []string { return naiveRunners(rows, s) }},
	"top-bigram":    {"visits", "", 2, 3, 1, (*ruled).bigrams},
	"kiosks":        {"sales", "kiosk", 1, 2, -1, (*ruled).kiosks},
	"leaderboard":   {"diary", "type", 1, 3, -1, (*ruled).leaderboard},
	"top-pages":     {"visits", "", 1, 3, 10, (*ruled).pages},
}

func (w *ruled) bigrams(visits []entry, s store.Selection) []string {
	counts := map[string]int64{}
	for _, visit := range visits {
		words := strings.Fields(w.titles[visit.first])
		for i := 1; i < len(words) && visit.amount > 0 && selects(s, "", visit.date); i++ {
			if !w.isIgnored(words[i-1:], s.Ignore) {
				counts[words[i-1]+"|"+words[i]] += visit.amount
			}
		}
	}
	return ranking(counts, cmp.Or(s.Top, 1))
}

func (w *ruled) kiosks(sales []entry, s store.Selection) []string {
	totals, flavors := map[string]int64{}, map[string]map[string]int64{}
	for _, kiosk := range w.listed("kiosk") {
		if s.Names == nil || slices.Contains(s.Names, kiosk) {
			totals[kiosk], flavors[kiosk] = 0, map[string]int64{}
		}
	}
	for _, e := range sales {
		if selects(s, e.first, e.date) {
			totals[e.first] += e.amount
			flavors[e.first][e.second] += e.amount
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

func (w *ruled) leaderboard(diary []entry, s store.Selection) []string {
	sums, counts := map[string]int64{}, map[string]int64{}
	for _, e := range diary {
		if e.amount > 0 && selects(s, e.second, e.date) {
			sums[e.first] += e.amount
			counts[e.first]++
		}
	}
	rows := ranking(sums, cmp.Or(s.Top, -1))
	for i, row := range rows {
		name := column(row, 1)
		mean := strings.TrimSuffix(big.NewRat(sums[name], counts[name]).FloatString(2), "0")
		rows[i] = fmt.Sprintf("%d|%s|%d|%d|%s", i+1, name, counts[name], sums[name], mean)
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
	codes := slices.SortedFunc(maps.Keys(views), func(a, b string) int { return cmp.Or(cmp.Compare(views[b], views[a]), cmp.Compare(a, b)) })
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
	then, before := s, map[string]int{}
	then.Top = -1
	then.Since, then.Until = w.before(q.log, s)
	earlier := q.answer(w, rows, then)
	for _, row := range earlier {
		before[subject(row)], _ = strconv.Atoi(column(row, q.figure))
	}
	for i, row := range answer {
		now, _ := strconv.Atoi(column(row, q.figure))
		answer[i] += fmt.Sprintf("|%d|%d", before[subject(row)], now-before[subject(row)])
		delete(before, subject(row))
	}
	for _, row := range earlier {
		if was := before[subject(row)]; was != 0 && len(answer) != cmp.Or(s.Top, q.top) {
			cells := strings.Split(row, "|")
			cells[0], cells[q.figure] = fmt.Sprint(len(answer)+1), "0"
			if q.log == "diary" {
				cells[2], cells[4] = "0", ""
			}
			answer = append(answer, fmt.Sprintf("%s|%d|%d", strings.Join(cells, "|"), was, -was))
		}
	}
	return answer
}

// before returns the days that a selection is compared with: as many as its period has, up to the end of the log's
// data.
func (w *ruled) before(log string, s store.Selection) (since, until string) {
	// Seen from long before, no period is cut short.
	var c store.Comparison
	must(w.f.t, w.f.Read(w.f.t.Context(), func(r *store.Reader) (err error) {
		s.Until, s.Now = cmp.Or(s.Until, max(s.Since, modelToday)), time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
		c, err = r.Compared(log, s)
		return err
	}))
	end := ""
	for _, e := range w.logs[log] {
		if e.date >= s.Since && e.date <= modelToday {
			end = max(end, e.date)
		}
	}
	if end = cmp.Or(end, modelToday); end < s.Since || end >= s.Until {
		return c.Before.Since, c.Before.Until
	}
	day := func(date string) time.Time {
		parsed, _ := time.Parse(time.DateOnly, date)
		return parsed
	}
	return c.Before.Since, min(c.Before.Until, day(c.Before.Since).Add(day(end).Sub(day(s.Since))).Format(time.DateOnly))
}

const modelToday = "2026-03-02"

func dateLabel(by string, day time.Time) string {
	for by == "week" && day.Weekday() != time.Monday {
		day = day.AddDate(0, 0, -1)
	}
	if by == "quarter" {
		return fmt.Sprintf("%d-Q%d", day.Year(), (day.Month()+2)/3)
	}
	return day.Format(cmp.Or(map[string]string{"month": "2006-01", "year": "2006"}[by], time.DateOnly))
}

// group returns the label of a row's group, and the selection that is narrowed to it.
func group(s store.Selection, name, date string) (string, store.Selection) {
	if s.By == "kiosk" || s.By == "type" {
		s.Names = []string{name}
		return name, s
	}
	day, _ := time.Parse(time.DateOnly, date)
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

func (q question) want(w *ruled, s store.Selection) (answer []string) {
	s.Names = slices.Clone(s.Names)
	for i, name := range s.Names {
		s.Names[i] = w.final(q.kind, name)
	}
	rows := w.rows(q.log)
	if s.By == "" {
		return q.compared(w, rows, s)
	}
	groups := map[string]store.Selection{}
	for _, e := range rows {
		name := map[string]string{"kiosk": e.first, "type": e.second}[q.kind]
		earlier := s
		if s.Compare != "" && s.By == q.kind {
			earlier.Since, earlier.Until = w.before(q.log, s)
		}
		if (selects(s, name, e.date) || selects(earlier, name, e.date)) && (e.date != "" || s.By == q.kind) {
			label, narrowed := group(s, name, e.date)
			groups[label] = narrowed
		}
	}
	for _, label := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Compare(fold("", a), fold("", b)) }) {
		for _, row := range q.compared(w, rows, groups[label]) {
			answer = append(answer, label+"|"+row)
		}
	}
	return answer
}

func (q question) anySelection(r *rand.Rand) store.Selection {
	s := store.Selection{Top: r.IntN(4) - 1, Now: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)}
	if r.IntN(2) == 0 {
		s.By = oneOf(r, []string{"day", "week", "month", "quarter", "year", q.kind, q.kind, q.kind})
	}
	if r.IntN(3) > 0 {
		s.Since, s.Until = oneOf(r, ruledDates[:6]), oneOf(r, []string{"", "2026-03-01", "2026-03-31"})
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
			e := entry{oneOf(r, names), oneOf(r, names), r.Int64N(5) - map[string]int64{"sales": 1, "diary": 1}[log], oneOf(r, ruledDates)}
			columns, row := values(log, e)
			rows, inserts = append(rows, e), inserts+"INSERT INTO "+log+columns+" VALUES "+row+";"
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
		return old.Kind == rule.Kind && old.Name == rule.Name && (old.CountsAs == "") == (rule.CountsAs == "")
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

func (w *ruled) checkReports(f *fixture, r *rand.Rand) {
	var scripts string
	var all []string
	for _, d := range store.Reports() {
		q, known := questions[d.Name]
		if !known {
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
			scripts, all = scripts+script, append(all, want...)
			return err
		}))
	}
	f.Settle(f.t.Context())
	equal(f.t, "the scripts in sqlite3", f.shell(scripts), all)
}

// SQLite refuses a statement that opens over 1,000 tables, and counts a CTE's each time that it is named.
func TestTheLargestStatementsRun(t *testing.T) {
	t.Parallel()
	r, f := rand.New(rand.NewPCG(1, 0)), newFixture(t)
	w := &ruled{f: f, logs: map[string][]entry{}, titles: map[string]string{"Ёж": "go art"}}
	f.load("pages", "", pagesCSV(w.titles))
	for _, kind := range store.Kinds()[:5] {
		w.rules = append(w.rules, store.Rule{Kind: kind, Name: "Я*", CountsAs: "Ёж"}, store.Rule{Kind: kind, Name: "Ё*", CountsAs: "Ёж"}, store.Rule{Kind: kind, Name: "ab"})
	}
	_, err := f.AddRules(t.Context(), w.rules...)
	must(t, err)
	w.addRows(f, r, []string{"Яблоко", "Ёж"}, true)
	for name, q := range questions {
		s := store.Selection{Since: "2025-01-01", Until: "2026-12-31", Compare: "previous", DistanceUnit: "km", By: q.kind, Names: []string{"Яблоко"}}
		equal(t, "rows of "+name, min(len(f.report(name, s)), 1), min(len(q.want(w, store.Selection{Since: s.Since, By: q.kind})), 1))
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
	whole := store.Selection{Top: -1}
	equal(t, "the views", f.shell("SELECT * FROM flavor_ranking; SELECT * FROM runner_averages; SELECT * FROM bigram_counts"), slices.Concat(
		questions["top-flavors"].want(w, whole), questions["above-average"].want(w, whole), questions["top-bigram"].want(w, whole)))
}
