package input

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tally/tally/store/problem"
)

// Pick returns the file whose table is to be loaded, which is f itself unless that is a zip archive.
// Of an archive it is the member with the given name; or else the one table that lacks no field;
// or else its tracks, as f; or else the table that lacks the fewest. If no member has the name, it
// is taken for that of a workbook's sheet. The file must be closed, as f must.
func (f *File) Pick(name string, lacks func(*File) (fields int)) (*File, error) {
	if f.Format != Zip {
		return f, nil
	}
	members := f.archive.members()
	if named := slices.DeleteFunc(slices.Clone(members), func(m *zip.File) bool { return !isNamed(m.Name, name) }); len(named) > 0 {
		exact := f.archive.byName[partName(name)]
		if exact == nil && len(named) > 1 {
			return nil, chooseMember(fmt.Sprintf("several files in the archive are named %q:", name), named)
		}
		return f.openMember(cmp.Or(exact, named[0]))
	}
	found, err := f.surveyMembers(members, name != "", lacks)
	switch {
	case err != nil:
		return nil, err
	case name != "" && (found.nearest == nil || found.lacking > 0):
		return nil, chooseMember(fmt.Sprintf("no file in the archive is named %q; it holds", name), members)
	case len(found.nearest) > 1 && found.lacking == 0:
		return nil, chooseMember("several files in the archive hold such a table:", found.nearest)
	// What no track would give either, such as the runner, does not count against a table.
	case found.tracks != nil && (found.nearest == nil || found.lacking > lacks(&File{Format: Zip, views: viewsOf([]workout{{sport: "any"}})})):
		f.tracks = found.tracks
		return f, nil
	case found.nearest != nil:
		return f.openMember(found.nearest[0])
	}
	return nil, cmp.Or[error](found.foreign, &problem.Problem{Cause: "the archive holds no table and no track"})
}

// IsNamed reports whether the file is an archive's member with a name, which may leave out its folders.
func (f *File) IsNamed(name string) bool { return isNamed(f.Member, name) }

func isNamed(member, name string) bool {
	return name != "" && strings.HasSuffix("/"+partName(member), "/"+partName(name))
}

// members leaves out folders, hidden files, and the copies of their attributes that macOS adds.
func (a *archive) members() []*zip.File {
	return slices.DeleteFunc(slices.Clone(a.files), func(m *zip.File) bool {
		name := partName(m.Name)
		return m.UncompressedSize64 == 0 || strings.HasPrefix(path.Base(name), ".") || strings.HasPrefix(name, "__macosx/")
	})
}

// contents is what an archive holds.
type contents struct {
	// nearest are the tables that lack the fewest fields, and lacking is how many.
	nearest []*zip.File
	lacking int
	tracks  []*zip.File
	// foreign is the refusal of the first member that tally cannot read.
	foreign error
}

func (f *File) surveyMembers(members []*zip.File, onlyWorkbooks bool, lacks func(*File) int) (found contents, _ error) {
	for _, m := range members {
		member, err := f.openMember(m)
		if errors.As(err, new(foreignError)) {
			found.foreign = cmp.Or(found.foreign, err)
			continue
		}
		if err != nil {
			return found, err
		}
		if trackReaders[member.Format] != nil {
			found.tracks = append(found.tracks, m)
		} else if !onlyWorkbooks || member.Format == XLSX {
			lacking := lacks(member)
			if found.nearest == nil || lacking < found.lacking {
				found.nearest, found.lacking = nil, lacking
			}
			if lacking == found.lacking {
				found.nearest = append(found.nearest, m)
			}
		}
		member.Close()
	}
	return found, nil
}

func chooseMember(cause string, members []*zip.File) error {
	const mostListed = 10
	var names []string
	for _, m := range members[:min(len(members), mostListed)] {
		names = append(names, strconv.Quote(m.Name))
	}
	if len(members) > mostListed {
		names = append(names, fmt.Sprintf("and %d more", len(members)-mostListed))
	}
	p := &problem.Problem{Cause: cause + " " + cmp.Or(strings.Join(names, ", "), "nothing")}
	if len(members) > 0 {
		p.Remedies = []problem.Remedy{problem.WithFlag("load one at a time, as with", "sheet", members[0].Name)}
	}
	return p
}

func (f *File) openMember(m *zip.File) (*File, error) {
	const encrypted = 1
	if m.Flags&encrypted != 0 {
		return nil, &problem.Problem{Cause: "the zip archive is encrypted", Hint: "unpack it with its password, and load the files that it holds"}
	}
	options := f.options
	if options.Format == Zip {
		options.Format = ""
	}
	member, err := open(func() (io.Reader, error) {
		r, err := m.Open()
		if errors.Is(err, zip.ErrAlgorithm) {
			return nil, &problem.Problem{Cause: "it is packed by a method other than Deflate", Hint: unpackIt}
		}
		return memberReader{r}, damaged(Zip, err)
	}, options, m.Name)
	return member, InMember(m.Name, err)
}

// memberReader blames a failure to unpack on the archive.
type memberReader struct{ io.Reader }

func (m memberReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if unlessEOF(err) != nil {
		err = damaged(Zip, err)
	}
	return n, err
}

// InMember makes a fault name the member of an archive that it is in, if there is one.
func InMember(name string, err error) error {
	fault, ok := errors.AsType[*problem.Problem](err)
	if !ok {
		return err
	}
	named := *fault
	named.Cause = MemberCause(name, fault.Cause)
	if errors.As(err, new(foreignError)) {
		return foreignError{&named}
	}
	return &named
}

// MemberCause is InMember for a cause alone.
func MemberCause(name, cause string) string {
	if name == "" {
		return cause
	}
	return fmt.Sprintf("in %q: %s", name, cause)
}

// readZippedTracks returns the workouts of an archive's tracks in order of time. It passes
// over routes and the like, and takes a workout that was saved in several formats once.
func readZippedTracks(f *File) (all []workout, _ error) {
	for _, m := range f.tracks {
		member, err := f.openMember(m)
		if err != nil {
			return nil, err
		}
		workouts, err := trackReaders[member.Format](member)
		if err != nil && !errors.As(err, new(noWorkoutError)) {
			return nil, InMember(m.Name, damaged(member.Format, err))
		}
		for _, w := range workouts {
			w.member, w.isMeasured = m.Name, member.Format != GPX
			all = append(all, w)
		}
		if len(all) > maxWorkouts {
			return nil, errTooManyWorkouts
		}
	}
	if all == nil {
		return nil, noWorkout("an archive of routes, courses or wellness files")
	}
	slices.SortStableFunc(all, func(a, b workout) int { return a.start.Compare(b.start) })
	once := all[:1]
	for _, w := range all[1:] {
		last := &once[len(once)-1]
		switch {
		case w.member == last.member || last.start.IsZero() || w.start.Sub(last.start) > time.Minute:
			once = append(once, w)
		case w.isMeasured && !last.isMeasured:
			w.sport = cmp.Or(w.sport, last.sport)
			*last = w
		default:
			last.sport = cmp.Or(last.sport, w.sport)
		}
	}
	return once, nil
}
