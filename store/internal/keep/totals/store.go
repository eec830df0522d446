package totals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
)

// storeTotals adds a summary to its log's table of totals or, with the sign Minus, subtracts it.
func storeTotals(t *db.Tx, s *summary, sign int64) error {
	allSeries, totals := s.sorted()

	// Bulk takes each text by its index in one list: a blank, the first names, the second names, and the spans.
	const blank = 0
	spellings := s.spellings()
	texts := slices.Concat([]string{""}, spellings[0], spellings[1])
	firstName := [2]int{1, 1 + len(spellings[0])}
	firstSpan := len(texts)
	for _, series := range allSeries {
		texts = append(texts, series.span)
	}

	var fetched []fetchedTotal
	bind := func(b *db.Binder, i int) {
		if i%fetchedAtOnce == 0 {
			fetched = s.fetch(fetched[:0], allSeries, totals[i:min(i+fetchedAtOnce, len(totals))])
		}
		total := &fetched[i%fetchedAtOnce]
		b.Int(int64(allSeries[total.series].grain))
		b.Word(firstSpan + int(total.series))
		for column := range s.log.Columns {
			if total.words[column] == noWord {
				b.Word(blank)
			} else {
				b.Word(firstName[column] + int(total.words[column]))
			}
		}
		for _, sum := range total.sums[:len(s.log.measures)] {
			b.Int(sign * sum)
		}
	}
	statement, row := upsertSQL(s.log)
	_, err := t.Bulk(statement, row, texts, len(totals), bind)
	return err
}

// fetchedTotal is a summedTotal with its names and measures.
type fetchedTotal struct {
	series int32
	words  [2]int32
	sums   Sums
}

// fetchedAtOnce is how many totals are fetched in one loop. In the table's order they lie all over memory, and a
// processor can wait for many of them at once only if nothing else is done between them.
const fetchedAtOnce = 256

// fetch appends the names and measures of some totals to a list.
func (s *summary) fetch(list []fetchedTotal, allSeries []*series, totals []summedTotal) []fetchedTotal {
	for _, total := range totals {
		series := allSeries[total.series]
		list = append(list, fetchedTotal{series: total.series, words: s.wordsIn(series.grain, total.slot)})
		copy(list[len(list)-1].sums[:], s.sumsIn(series, total.slot))
	}
	return list
}

// upsertSQL returns the statement that adds to a log's totals, and the SQL of one row for it.
func upsertSQL(log *Log) (statement, row string) {
	columns := slices.Concat([]string{"parts", "span"}, log.Columns, log.measures)
	var additions []string
	for _, measure := range log.measures {
		additions = append(additions, fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", measure))
	}
	// OR FAIL saves SQLite a journal for each statement. Any failure ends the transaction anyway.
	statement = fmt.Sprintf("INSERT OR FAIL INTO %s (%s) %s ON CONFLICT DO UPDATE SET %s",
		log.totalsTable(), strings.Join(columns, ", "), db.ValuesList, strings.Join(additions, ", "))
	return statement, db.RowOfParameters(len(columns))
}
