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

	bind := func(b *db.Binder, i int) {
		total := totals[i]
		series := allSeries[total.series]
		b.Int(int64(series.grain))
		b.Word(firstSpan + int(total.series))
		words := s.wordsIn(series.grain, total.slot)
		for column := range s.log.Columns {
			if words[column] == noWord {
				b.Word(blank)
			} else {
				b.Word(firstName[column] + int(words[column]))
			}
		}
		for _, sum := range s.sumsIn(series, total.slot) {
			b.Int(sign * sum)
		}
	}
	statement, row := upsertSQL(s.log)
	_, err := t.Bulk(statement, row, texts, len(totals), bind)
	return err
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
