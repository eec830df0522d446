package input

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/track"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// chooseMembers carries out the rule of File.Pick. It returns either the one member to load, or the archive's tracks.
func chooseMembers(
	archive *zip.Archive, name string, options Options, lacks func(*File) int,
) (one zip.Member, tracks []zip.Member, err error) {
	named, isFound, err := archive.Find(name)
	if err != nil || isFound {
		return named, nil, err
	}
	// A name that no member has can only be that of a sheet.
	wantsSheet := name != ""
	found := inventory{lacks: lacks, onlyWorkbooks: wantsSheet}
	members := archive.Members()
	for _, member := range members {
		if err := found.add(member, options); err != nil {
			return zip.Member{}, nil, err
		}
		// lacks hides any error, so an archive that has proved too large must be noticed here.
		if err := archive.CheckSize(); err != nil {
			return zip.Member{}, nil, zip.InMember(member.Name(), err)
		}
	}

	switch {
	case wantsSheet && !found.hasCompleteTable():
		err = zip.AskToChoose(fmt.Sprintf("no file in the archive is named %q; it holds", name), members)
	case found.hasCompleteTable() && len(found.bestTables) > 1:
		err = zip.AskToChoose("several files in the archive hold such a table:", found.bestTables)
	case found.tracksBeatTables():
		tracks = found.tracks
	case len(found.bestTables) > 0:
		one = found.bestTables[0]
	case found.firstUnsupported != nil:
		err = found.firstUnsupported
	default:
		err = &problem.Problem{Cause: "the archive holds no table and no track"}
	}
	return one, tracks, err
}

// FitsByWords is a step on the scale by which an archive's files are compared. A file lacks 0 if it has a known header
// for every field. It lacks FitsByWords if some fields are named only by a word within a header. Each field that has no
// column at all adds one to that.
const FitsByWords = 1

// inventory sorts the members of an archive into tables, tracks and the rest.
type inventory struct {
	// lacks says how far a file is from holding the table. See FitsByWords.
	lacks func(*File) int
	// onlyWorkbooks is set if no other file counts as a table.
	onlyWorkbooks bool

	// bestTables are the tables that lack the fewest fields, and fewestLacking is how many that is.
	bestTables    []zip.Member
	fewestLacking int
	tracks        []zip.Member
	// firstUnsupported is the refusal of the first member that tally cannot read.
	firstUnsupported error
}

func (v *inventory) add(member zip.Member, options Options) error {
	if holdsNoRecords(member) {
		return nil
	}
	f, err := openMember(member, options)
	if content.IsUnsupported(err) {
		v.firstUnsupported = cmp.Or(v.firstUnsupported, err)
		return nil
	}
	// A track that is damaged from its start is a bad one like any other.
	if record.IsFault(err) && isNamedAsTrack(member) {
		v.tracks = append(v.tracks, member)
		return nil
	}
	if err != nil {
		return err
	}
	defer f.Close()
	if isTrackFormat(f.Format) {
		v.tracks = append(v.tracks, member)
	} else if f.Format == XLSX || !v.onlyWorkbooks {
		v.addTable(member, v.lacks(f))
	}
	return nil
}

func (v *inventory) addTable(member zip.Member, lacking int) {
	switch {
	case len(v.bestTables) == 0 || lacking < v.fewestLacking:
		v.bestTables = []zip.Member{member}
		v.fewestLacking = lacking
	case lacking == v.fewestLacking:
		v.bestTables = append(v.bestTables, member)
	}
}

func (v *inventory) hasCompleteTable() bool {
	return len(v.bestTables) > 0 && v.fewestLacking <= FitsByWords
}

// tracksBeatTables reports whether there are tracks, and every table lacks more fields than a track would.
// So what no track gives either, such as the runner, does not count against a table.
func (v *inventory) tracksBeatTables() bool {
	if len(v.tracks) == 0 {
		return false
	}
	if len(v.bestTables) == 0 {
		return true
	}
	anyTracks := &File{Format: Zip, views: []record.View{track.FullestView()}, hasViews: true}
	return v.fewestLacking > v.lacks(anyTracks)
}
