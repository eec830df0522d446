package totals

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// edits fills each log by hand, from November to the March of a leap year, and then changes and deletes rows.
const edits = `
	CREATE TEMP TABLE seeds AS
	WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
	SELECT 'a' || (i % 3) AS a, 'b' || (i * 7 % 4) AS b, i % 9 AS amount, iif(i % 11, date('2023-11-01', i * 37 % 150 || ' days'), NULL) AS day FROM n;
	INSERT INTO sales (kiosk, flavor, scoops, date) SELECT a, b, amount - 2, day FROM seeds;
	INSERT INTO diary (runner, type, distance, date) SELECT a, b, nullif(amount, 0), day FROM seeds;
	INSERT INTO visits (page_code, views, date) SELECT a, amount + 1, day FROM seeds;
	UPDATE sales SET date = date(date, '+20 days'), kiosk = 'a1' WHERE id % 13 = 0;
	UPDATE diary SET date = NULL WHERE id % 13 = 0;
	DELETE FROM sales WHERE date LIKE '2023-12-%' AND kiosk = 'a0';
	DELETE FROM diary WHERE id % 17 = 0;
	DELETE FROM visits WHERE date LIKE '2024-01-%';
	CREATE TEMP TABLE few AS VALUES ('a0'), ('a2'), ('b1')`

func randomSlice(random *rand.Rand) Slice {
	logs := []*dataset.Table{dataset.Sales, dataset.Diary, dataset.Visits}
	s := Slice{Log: logs[random.IntN(len(logs))], Format: []int{5, db.Latest, db.Latest}[random.IntN(3)]}
	day := func(edge func(calendar.Period) string) string {
		date := calendar.Add("2023-10-20", random.IntN(190))
		month, _ := calendar.Unit("month").Around(date)
		return []string{"", edge(month), date, date}[random.IntN(4)]
	}
	s.Period = calendar.Period{Since: day(func(p calendar.Period) string { return p.Since }), Until: day(func(p calendar.Period) string { return p.Until })}
	for part, text := range s.Log.Texts {
		if text.IsFree {
			continue
		}
		if random.IntN(2) == 0 {
			s.By = append(s.By, dataset.Part(part))
		}
		switch random.IntN(4) {
		case 0:
			s.Only[part] = "few"
		case 1:
			s.Without[part] = "few"
		}
	}
	if n := random.IntN(4); n < 2 {
		s.By = append(s.By, dataset.Date+dataset.Part(n))
	}
	s.NoRows = random.IntN(3) == 0
	return s
}

// naive returns the slice as one would write it on the rows.
func naive(s Slice) string {
	keys, conditions := []string{}, []string{"true"}
	for _, part := range s.By {
		keys = append(keys, strings.Replace(s.Log.Column(part), "month", "substr(date, 1, 7)", 1))
	}
	if since, until := s.Period.Bounds(); s.Period.IsSet() || slices.ContainsFunc(s.By, func(p dataset.Part) bool { return p >= dataset.Date }) {
		conditions = append(conditions, fmt.Sprintf("date BETWEEN '%s' AND '%s'", since, until))
	}
	for part, text := range s.Log.Texts {
		if s.Only[part] != "" {
			conditions = append(conditions, text.Name+" IN few")
		}
		if s.Without[part] != "" {
			conditions = append(conditions, text.Name+" NOT IN few")
		}
	}
	sums := []string{"count(*)", "coalesce(sum(" + s.Log.Amount.Name + "), 0)"}
	if s.Log.Amount.IsDistance {
		sums = slices.Insert(sums, 1, "count(distance)")
	}
	if s.NoRows {
		sums = sums[1:]
	}
	return fmt.Sprintf("SELECT %s FROM %s WHERE %s GROUP BY %s", strings.Join(slices.Concat(keys, sums), ", "),
		s.Log.Name, strings.Join(conditions, " AND "), strings.Join(append(keys, "NULL"), ", "))
}

func TestEverySliceAgreesWithTheRows(t *testing.T) {
	database := db.NewInMemory()
	defer database.Close()
	err := database.Write(t.Context(), db.Create, func(tx *db.Tx) error {
		if err := tx.Exec(edits); err != nil {
			return err
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 600 {
			s := randomSlice(random)
			wrong, err := db.One[int](tx, fmt.Sprintf(`
				WITH got AS (%s), want AS (%s)
				SELECT (SELECT count(*) FROM (SELECT * FROM want EXCEPT SELECT * FROM got)) + abs((SELECT count(*) FROM got) - (SELECT count(*) FROM want))`,
				s.SQL(), naive(s)))
			if err != nil || wrong > 0 {
				t.Fatalf("%d rows are wrong (%v) in\n%s\nbeside\n%s", wrong, err, s.SQL(), naive(s))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRowsAreReadOnlyForRaggedEnds(t *testing.T) {
	for _, c := range []struct {
		period calendar.Period
		want   []string
	}{
		{calendar.Period{Since: "2025-04-01", Until: "2025-06-30"}, nil},
		{calendar.Period{Since: "2025-06-01"}, nil},
		{calendar.Period{Since: "2025-06-02", Until: "2025-06-08"}, []string{"'2025-06-02' AND '2025-06-08'"}},
		{calendar.Period{Since: "2025-03-30", Until: "2025-06-28"}, []string{"'2025-03-30' AND '2025-03-31'", "'2025-06-29' AND '2025-06-30'"}},
		{calendar.Period{Since: "9999-12-30"}, []string{"'9999-12-30' AND '9999-12-31'"}},
	} {
		var got []string
		sql := Slice{Log: dataset.Sales, Format: db.Latest, By: bothTexts, Period: c.period}.SQL()
		for _, rest := range strings.Split(sql, "log.date BETWEEN ")[1:] {
			got = append(got, rest[:len("'2025-06-02' AND '2025-06-08'")])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v reads the rows of %q, want %q", c.period, got, c.want)
		}
	}
}
