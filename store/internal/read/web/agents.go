package web

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

// settlingLead is by how many lines the browsers must once have outnumbered the nameless to settle that a log names its
// browsers. One reader with a page's styles and images gives about so many. Nothing further down undoes that, so a
// flood of scripts cannot have itself counted, and a log that grows does not change its reading back and forth.
const settlingLead = 20

// agentCount judges whether most lines of a log name a browser. Those of known bots count for neither side.
type agentCount struct {
	// lead is the lines that name a browser, less those that name nothing.
	lead int
}

func (c *agentCount) add(kind agentKind) {
	switch {
	case c.isSettled():
		return
	case kind == browser:
		c.lead++
	case kind == nameless:
		c.lead--
	}
}

func (c *agentCount) isSettled() bool { return c.lead >= settlingLead }

func (c *agentCount) mostNameBrowsers() bool { return c.lead > 0 }

// agents tells the lines of readers from those of bots and scripts, by their user agents.
type agents struct {
	columns choices
	// mayBeUnlogged is set if a record lacks the cell only where the server was not logging agents. JSON also lacks it
	// where the client sent none.
	mayBeUnlogged bool
	// hasScripts is set for a server's log. In any other table, a blank agent says nothing.
	hasScripts bool
	kinds      cell.Memo[agentKind]

	// namelessAreScripts is what this pass takes to be so, and count is what it finds.
	namelessAreScripts bool
	count              agentCount
	// sawNameless is set once the result for a line has depended on namelessAreScripts.
	sawNameless bool
}

// newAgents guesses by a log's first requests, which nearly always spares a second pass.
func newAgents(l *layout) *agents {
	a := &agents{columns: l.agent, mayBeUnlogged: l.isLogFormat, hasScripts: l.isServerLog()}
	for _, r := range l.firstRequests {
		a.see(r)
	}
	a.learn()
	return a
}

func (a *agents) kindIn(r *record.Record) agentKind {
	if len(a.columns) == 0 {
		return unlogged
	}
	if a.mayBeUnlogged && r.Cell(a.columns[0]) == nil {
		return unlogged
	}
	return a.kinds.Of(a.columns.cellIn(r), kindOfAgent)
}

// see must be shown each line, whether or not it is a visit.
func (a *agents) see(r *record.Record) {
	if a.hasScripts && !a.count.isSettled() {
		a.count.add(a.kindIn(r))
	}
}

// isProgram reports whether a line is a bot's or a script's.
func (a *agents) isProgram(r *record.Record) bool {
	kind := a.kindIn(r)
	if kind == nameless {
		a.sawNameless = true
		return a.namelessAreScripts
	}
	return kind == bot
}

// learn ends a pass and prepares the next. It reports whether the pass has taken some line wrongly.
func (a *agents) learn() (wasWrong bool) {
	wasWrong = a.sawNameless && a.namelessAreScripts != a.count.mostNameBrowsers()
	a.namelessAreScripts = a.count.mostNameBrowsers()
	a.count = agentCount{}
	a.sawNameless = false
	return wasWrong
}
