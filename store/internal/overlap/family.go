package overlap

import (
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// family is the loads of one source that could hold the file's records, in order.
type family struct {
	loads []*Print
	// kin is set if one had the file's path or name, and apart if they are not kin and have another name.
	kin, apart bool
	// strength is that of the evidence that the file repeats their rows, and chief the load that shows it best.
	strength strength
	chief    *Print
	// otherTill is set if the evidence shows that any rows in common are chance.
	otherTill bool
	// lacking counts their rows beyond the file's, on days that the file has in whole.
	lacking int64
}

// isSource reports whether the file belongs to the family.
func (f *family) isSource() bool { return f.kin || f.strength >= likely }

// withSameValues returns a load of the family that stored just the file's values, or nil.
func (f *family) withSameValues(file *File) *Print {
	for _, p := range slices.Backward(f.loads) {
		if p.Records == file.Records && p.ValueSum == file.ValueSum {
			return p
		}
	}
	return nil
}

func idsOf(loads []*Print) (ids []int64) {
	for _, p := range loads {
		ids = append(ids, p.Load)
	}
	return ids
}

// suspects returns the loads that have days and names in common with some of the file's records.
// It passes over those that the plan's earlier load has already been held against.
func (c *fileCase) suspects(plan *Plan, span cell.Span) ([]*Print, error) {
	var loads, whoUnknown []*Print
	for _, p := range c.prints {
		settled := plan.Earlier != nil && p.Family == plan.Earlier.Family && p.Load <= plan.Earlier.Load
		bothUndated := !p.dated() && span == cell.Span{}
		if p.Sighting || settled || !p.Span.Meets(span) && !bothUndated {
			continue
		}
		loads = append(loads, p)
		if p.Who == nil || c.file.Who == nil {
			whoUnknown = append(whoUnknown, p)
		}
	}
	if whoUnknown == nil {
		return loads, nil
	}
	strangers, err := c.strangers(whoUnknown, span)
	return slices.DeleteFunc(loads, func(p *Print) bool { return strangers[p.Load] }), err
}

// strangers returns the loads that have rows in a span, and none with a kiosk or runner of the file's.
func (c *fileCase) strangers(loads []*Print, span cell.Span) (map[int64]bool, error) {
	who, err := c.file.Staged.Who(math.MaxInt)
	if who == nil {
		return nil, err
	}
	strangers, sharing := map[int64]bool{}, 0
	err = c.ledger.Records(idsOf(loads), span, func(r stage.Record) bool {
		if stranger, met := strangers[r.Load]; stranger || !met {
			strangers[r.Load] = !who[r.Who]
			if who[r.Who] {
				sharing++
			}
		}
		return sharing < len(loads)
	})
	return strangers, err
}

// families sorts loads by source, and says how each source is related to the file.
func (c *fileCase) families(loads []*Print) (families []*family) {
	kin := map[int64]bool{}
	for _, p := range c.prints {
		kin[p.Family] = kin[p.Family] || p.sameOrigin(&c.file.Print)
	}
	for _, group := range groupBySource(loads) {
		f := &family{loads: group, chief: group[len(group)-1]}
		f.kin = slices.ContainsFunc(group, func(p *Print) bool { return kin[p.Family] })
		f.apart = !f.kin && slices.ContainsFunc(group, c.file.namedApart)
		families = append(families, f)
	}
	return families
}

// link is something that only the loads of one source have in common.
type link struct {
	family     int64
	path, name string
	scope      Scope
}

func linksOf(p *Print) []link {
	links := []link{{family: p.Family}}
	if p.Path != "" {
		links = append(links, link{path: p.Path, scope: p.Scope})
	}
	if p.Name != "" {
		links = append(links, link{name: p.Name, scope: p.Scope})
	}
	return links
}

// groupBySource groups the loads that a chain of links joins, and keeps their order.
func groupBySource(loads []*Print) (groups [][]*Print) {
	// This is union-find: each load points to an earlier one of its group, or to itself.
	parent := make([]int, len(loads))
	var root func(i int) int
	root = func(i int) int {
		if parent[i] != i {
			parent[i] = root(parent[i])
		}
		return parent[i]
	}
	firstWith := map[link]int{}
	for i, p := range loads {
		parent[i] = i
		for _, l := range linksOf(p) {
			if j, met := firstWith[l]; met {
				a, b := root(i), root(j)
				parent[max(a, b)] = min(a, b)
			} else {
				firstWith[l] = i
			}
		}
	}
	groups = make([][]*Print, len(loads))
	for i, p := range loads {
		groups[root(i)] = append(groups[root(i)], p)
	}
	return slices.DeleteFunc(groups, func(group []*Print) bool { return group == nil })
}
