package stage

import (
	"fmt"

	"github.com/tally/tally/store/internal/cell"
)

const (
	// Past its first visits a log is sampled, so that advice costs a load next to nothing.
	// The step is a prime, which no rhythm of a log is likely to share.
	advisedInFull, adviceStep = 5000, 61
	// A flag is suggested if it would change this percentage of the visits.
	worthAdvice = 10
	// spelledBytes bounds the memory that the spellings of paths take.
	spelledBytes = 2 << 20
)

// advisor estimates what --no-bots, --no-assets and --tidy-paths would do to the visits that
// are stored. A flag that is in force leaves nothing for it to find.
type advisor struct {
	visits, sampled, bots, assets int64
	// spellings counts the visits of each code.
	spellings map[string]int64
	size      int
}

// next counts a visit, and returns how many it is to stand for: 0 if it is not in the sample.
func (a *advisor) next() (weight int64) {
	a.visits++
	switch {
	case a.visits <= advisedInFull:
		return 1
	case a.visits%adviceStep == 0:
		return adviceStep
	}
	return 0
}

func (a *advisor) add(weight int64, code string, isBot bool) {
	a.sampled += weight
	if isBot {
		a.bots += weight
	}
	if cell.IsAsset([]byte(code)) {
		a.assets += weight
	}
	if a.spellings == nil {
		a.spellings = map[string]int64{}
	}
	if a.spellings[code] == 0 {
		a.size += len(code) + 50
	}
	if a.spellings[code] > 0 || a.size < spelledBytes {
		a.spellings[code] += weight
	}
}

// strays counts the visits that do not use the commonest spelling of their page's path.
func (a *advisor) strays() (n int64) {
	most := map[string]int64{}
	for code, visits := range a.spellings {
		page := cell.TidyPath(code)
		n += min(visits, most[page])
		most[page] = max(visits, most[page])
	}
	return n
}

// phrases suggests each flag that would change much.
func (a *advisor) phrases() (phrases []string) {
	suggest := func(format string, visits int64) {
		if visits > 0 && 100*visits >= worthAdvice*a.sampled {
			phrases = append(phrases, fmt.Sprintf(format, (100*visits+a.sampled/2)/a.sampled))
		}
	}
	suggest("--no-bots would leave out %d%% of these visits", a.bots)
	suggest("--no-assets would leave out %d%% of these visits", a.assets)
	suggest("--tidy-paths would join %d%% of these visits to another spelling of their page", a.strays())
	return phrases
}
