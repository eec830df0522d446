package reload

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/keep/match"
)

// export is those versions of one export that could bear on a file, and their rows.
type export struct {
	id       int64
	versions []*Version
	// overwritten is the latest version that the file overwrites, or nil.
	overwritten *Version
	// hasOtherPaths is set if another path goes on changing the export, beside the file's.
	hasOtherPaths bool
	// wasTrimmed is set if --replace also covers the earlier versions at the path, which had a first row or two more.
	// See findTrimmed.
	wasTrimmed bool
	rows       match.List

	// These are what the steps of the rule find.
	voided    voided
	relation  relation
	renamings []renaming
}

func (e *export) latest() *Version { return e.versions[len(e.versions)-1] }

type exports []*export

// versions returns those of all the exports, in the order of their loading.
func (all exports) versions() (versions []*Version) {
	for _, e := range all {
		versions = append(versions, e.versions...)
	}
	slices.SortFunc(versions, func(a, b *Version) int { return cmp.Compare(a.ID, b.ID) })
	return versions
}

func (all exports) rows() match.List {
	var lists []match.List
	for _, e := range all {
		lists = append(lists, e.rows)
	}
	return match.Concat(lists...)
}

// lastOverwritten returns the latest version that the file overwrites, or nil.
func (all exports) lastOverwritten() (last *Version) {
	for _, e := range all {
		if e.overwritten == nil {
			continue
		}
		if last == nil || e.overwritten.ID > last.ID {
			last = e.overwritten
		}
	}
	return last
}

// hadFilesPath reports whether one of the exports had a version at the file's path.
func (all exports) hadFilesPath() bool { return all.lastOverwritten() != nil }

// haveRenamings reports whether the file has some of their rows under another name.
func (all exports) haveRenamings() bool {
	return slices.ContainsFunc(all, func(e *export) bool { return e.renamings != nil })
}

// loadsAtPath says of each of the exports' loads whether its export has had the file's path.
func (all exports) loadsAtPath() map[int32]bool {
	loads := map[int32]bool{}
	for _, e := range all {
		for _, v := range e.versions {
			loads[int32(v.Load)] = e.overwritten != nil
		}
	}
	return loads
}

// that returns the exports to which the file has some relation, as in near.that(sameExport).
func (all exports) that(are relation) (some exports) {
	for _, e := range all {
		if e.relation == are {
			some = append(some, e)
		}
	}
	return some
}
