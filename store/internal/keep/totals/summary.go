package totals

import (
	"cmp"
	"maps"
	"slices"
)

// summary is what some rows come to in every grain, in memory.
//
// Names are held as numbers. The totals of one grain and span are a series, in which each total has a slot: the
// number of its name or of its pair of names, or 0 in a grain without names.
//
// A row is added only to its names in its month, and to the grains by day and hour. rollUp makes the other grains from
// the months, which have far fewer totals than there are rows.
type summary struct {
	log *Log
	// words numbers the texts of each column of names, and then the dates.
	words [3]numbering[string]
	// pairs numbers the pairs of a first and a second name, by their words.
	pairs  numbering[[2]int32]
	series map[seriesKey]*series
	// months has the series by all the log's names for each month, and under "" one for the rows without a date.
	months map[string]*series
	// seriesByTime lists the series that the rows of a date and an hour add to.
	seriesByTime map[dateAndHour][]*series
	blocks       []block
	// orders are by the words of a kiosk and a date, and bests by the number of a pair.
	orders groups[[2]int32]
	bests  []group
	// bytes is about how much memory all this takes.
	bytes      int
	overflowed bool
}

// These are about how many bytes each thing in a summary takes, with its share of a map.
const (
	bytesPerWord   = 100
	bytesPerPair   = 50
	bytesPerSeries = 150
	bytesPerTime   = 200
	bytesPerBlock  = 64
	bytesPerSum    = 8
)

type dateAndHour struct{ date, hour int32 }

type seriesKey struct {
	grain Parts
	span  string
}

// series holds the totals of one grain and span.
type series struct {
	seriesKey
	// sums has the measures of one slot after another. That takes a third of the room of a map.
	sums []int64
}

// summedTotal is one total of a summary. It is small, since there may be millions.
type summedTotal struct {
	// series is an index into the list that comes with it.
	series int32
	slot   int32
}

// noWord stands for a name that a grain lacks.
const noWord = -1

func newSummary(log *Log) *summary {
	return &summary{
		log: log, series: map[seriesKey]*series{}, months: map[string]*series{},
		seriesByTime: map[dateAndHour][]*series{},
	}
}

func (s *summary) isEmpty() bool { return len(s.blocks) == 0 }

// spellings returns the names in each of the log's Columns.
func (s *summary) spellings() [2][]string { return [2][]string{s.words[0].list, s.words[1].list} }

func (s *summary) word(column int, text string) int32 {
	number, isNew := s.words[column].number(text)
	if isNew {
		s.bytes += bytesPerWord + len(text)
	}
	return number
}

// pairsOf returns a number for the names of each row. In a log with one name, it is that name's word.
func (s *summary) pairsOf(rows []Row) []int32 {
	pairs := make([]int32, len(rows))
	for i := range rows {
		row := &rows[i]
		if !s.log.hasTwoNames() {
			pairs[i] = row.Words[0]
			continue
		}
		number, isNew := s.pairs.number([2]int32{row.Words[0], row.Words[1]})
		if isNew {
			s.bytes += bytesPerPair
		}
		pairs[i] = number
	}
	return pairs
}

// addRows counts each row in its block and its series. isByDay says whether the partial grains hold a block.
func (s *summary) addRows(rows []Row, pairs []int32, isByDay func(block int64) bool) {
	var (
		measured Sums
		// Rows mostly come in the order of time, so the last one's series are kept.
		lastTime dateAndHour
		affected []*series
	)
	measures := measured[:len(s.log.measures)]
	dates := s.words[DateColumn].list
	for i := range rows {
		row := &rows[i]
		time := dateAndHour{row.Words[DateColumn], row.Hour}
		if i == 0 || time != lastTime {
			lastTime = time
			affected = s.seriesAt(time)
		}
		block := s.blockFor(row.ID, isByDay)
		block.addRow(dates[time.date])
		s.log.measure(&measured, row.Amount, row.Extra)
		slots := [...]int32{First: row.Words[0], Second: row.Words[1], First | Second: pairs[i]}
		for _, series := range affected {
			if block.ByDay || !series.grain.isPartial() {
				s.addToSlot(series, slots[series.grain&nameParts], measures)
			}
		}
	}
}

// blockFor returns what a row with an id adds to: the last of blocks, or else a new one.
func (s *summary) blockFor(id int64, isByDay func(block int64) bool) *block {
	number := blockOf(id)
	if s.isEmpty() || s.blocks[len(s.blocks)-1].Number != number {
		s.blocks = append(s.blocks, block{Number: number, ByDay: isByDay(number)})
		s.bytes += bytesPerBlock
	}
	return &s.blocks[len(s.blocks)-1]
}

// seriesAt returns the series that a row of a date and an hour adds to.
func (s *summary) seriesAt(time dateAndHour) []*series {
	affected, known := s.seriesByTime[time]
	if known {
		return affected
	}
	date := s.words[DateColumn].list[time.date]
	affected = append(affected, s.seriesOfMonth(monthOf(date)))
	for _, grain := range s.log.grains {
		if span, ok := grain.span(date, int(time.hour)); ok && !grain.isRolledUp() {
			affected = append(affected, s.seriesOf(grain, span))
		}
	}
	s.seriesByTime[time] = affected
	s.bytes += bytesPerTime
	return affected
}

func (s *summary) seriesOf(grain Parts, span string) *series {
	key := seriesKey{grain, span}
	if s.series[key] == nil {
		s.series[key] = &series{seriesKey: key}
		s.bytes += bytesPerSeries
	}
	return s.series[key]
}

// seriesOfMonth returns one of months. The one without a month belongs to no grain, and so is never stored.
func (s *summary) seriesOfMonth(month string) *series {
	if s.months[month] == nil {
		grain := Month | s.log.nameParts()
		if month == "" {
			s.months[month] = &series{seriesKey: seriesKey{grain: grain}}
		} else {
			s.months[month] = s.seriesOf(grain, month)
		}
	}
	return s.months[month]
}

// isRolledUp reports whether a grain can be made from the months.
func (p Parts) isRolledUp() bool { return !p.hasAny(Date | Weekday | Hour) }

// rollUp completes the summary, once all its rows are added.
func (s *summary) rollUp() {
	for month, from := range s.months {
		for _, grain := range s.log.grains {
			if !grain.isRolledUp() || grain == from.grain {
				continue
			}
			if span, ok := grain.span(month, NoHour); ok {
				s.addSeries(s.seriesOf(grain, span), from)
			}
		}
	}
}

// addSeries adds each total of a series by all the log's names to a series by some of them.
func (s *summary) addSeries(to, from *series) {
	for slot := range int32(len(from.sums) / len(s.log.measures)) {
		if sums := s.sumsIn(from, slot); sums != nil {
			words := s.wordsIn(from.grain, slot)
			slots := [...]int32{First: words[0], Second: words[1], First | Second: slot}
			s.addToSlot(to, slots[to.grain&nameParts], sums)
		}
	}
}

func (s *summary) addToSlot(to *series, slot int32, measures []int64) {
	start := int(slot) * len(measures)
	end := start + len(measures)
	if missing := end - len(to.sums); missing > 0 {
		room := cap(to.sums)
		to.sums = append(to.sums, make([]int64, missing)...)
		s.bytes += bytesPerSum * (cap(to.sums) - room)
	}
	if add(to.sums[start:end], measures, Plus) {
		s.overflowed = true
	}
}

// sumsIn returns the measures in a slot of a series, or nil if no row has added to it.
func (s *summary) sumsIn(of *series, slot int32) []int64 {
	width := len(s.log.measures)
	start := int(slot) * width
	if start >= len(of.sums) || of.sums[start+int(Rows)] == 0 {
		return nil
	}
	return of.sums[start : start+width]
}

// wordsIn returns the words of the two names that a slot of a grain stands for. Either may be noWord.
func (s *summary) wordsIn(grain Parts, slot int32) [2]int32 {
	switch grain & nameParts {
	case First:
		return [2]int32{slot, noWord}
	case Second:
		return [2]int32{noWord, slot}
	case First | Second:
		return s.pairs.list[slot]
	}
	return [2]int32{noWord, noWord}
}

// namesIn is wordsIn as texts, with "" for noWord.
func (s *summary) namesIn(grain Parts, slot int32) (names [2]string) {
	for column, word := range s.wordsIn(grain, slot) {
		if word != noWord {
			names[column] = s.words[column].list[word]
		}
	}
	return names
}

// sorted returns the series, and the totals that have rows, in the order of the table's key. Stored in that order,
// each of the table's pages is written once.
func (s *summary) sorted() (all []*series, totals []summedTotal) {
	all = slices.SortedFunc(maps.Values(s.series), func(a, b *series) int {
		return cmp.Or(cmp.Compare(a.grain, b.grain), cmp.Compare(a.span, b.span))
	})
	slots := [...][]int32{
		0:              {0},
		First:          s.slotsByName(First, len(s.words[0].list)),
		Second:         s.slotsByName(Second, len(s.words[1].list)),
		First | Second: s.slotsByName(First|Second, len(s.pairs.list)),
	}
	for i, series := range all {
		for _, slot := range slots[series.grain&nameParts] {
			if s.sumsIn(series, slot) != nil {
				totals = append(totals, summedTotal{series: int32(i), slot: slot})
			}
		}
	}
	return all, totals
}

// slotsByName returns the slots of a grain, of which there are count, in the order of their names.
func (s *summary) slotsByName(grain Parts, count int) []int32 {
	slots := make([]int32, count)
	for i := range slots {
		slots[i] = int32(i)
	}
	slices.SortFunc(slots, func(a, b int32) int {
		namesA, namesB := s.namesIn(grain, a), s.namesIn(grain, b)
		return slices.Compare(namesA[:], namesB[:])
	})
	return slots
}
