package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// This file keeps apart the tills of one kiosk whose files are one source of tally.toml.

// withoutOtherTills leaves out the loads that have the file's name, but other paths and other receipts.
func (c *fileCase) withoutOtherTills(loads []*Print, from int64, counts map[cell.Day]int) ([]*Print, error) {
	if !c.file.SharesName {
		return loads, nil
	}
	start, err := c.file.firstRecords()
	if err != nil || !slices.ContainsFunc(start, func(r stage.Record) bool { return r.ID != 0 }) {
		return loads, err
	}
	byFamily, isOther := map[int64][]*Print{}, map[int64]bool{}
	for _, p := range loads {
		byFamily[p.Family] = append(byFamily[p.Family], p)
	}
	for id, members := range byFamily {
		if slices.ContainsFunc(members, func(p *Print) bool { return p.Name != c.file.Name || p.samePath(&c.file.Print) }) {
			continue
		}
		both, err := c.compareWith(&family{loads: members}, from, counts)
		if err != nil {
			return nil, err
		}
		isOther[id] = both.fewer() >= shortRun && both.bothHave(byID) && both.shared(byID) == 0 && !both.mayBeRenumbered()
	}
	return slices.DeleteFunc(loads, func(p *Print) bool { return isOther[p.Family] }), nil
}

// mayBeRenumbered reports whether two sides with no receipt number in common may yet be the same sales.
// Counts that are merely close show nothing, since two tills with a short menu often have those.
func (c comparison) mayBeRenumbered() bool {
	if c.sharesSureRun() {
		return true
	}
	if c.bothHave(byTime) {
		return 2*c.shared(byTimeAndValue) >= c.fewer()
	}
	larger, run := c.more(), c.runAtAnEnd()
	return c.fewer() >= shortRun && c.shared(byValue) == larger || run >= shortRun && 2*run >= larger
}
