package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// SourceUpdate is what an update is to read of one source.
type SourceUpdate struct {
	Source *SourceEntry
	// Files are all that the source has, and Unread its folders that could not be searched.
	Files  []store.Source
	Unread []pattern.Unread
	// Only, if it is set, is the one of Files to read.
	Only string

	project *Project
}

// PlanUpdate finds the files of the named sources, or of all if there are no names, and passes over tally's own.
// If onlyFile is not empty, it keeps just the sources that have that file, and fails if none has.
func PlanUpdate(p *Project, names []string, onlyFile string, isOwn func(path string) bool) ([]*SourceUpdate, error) {
	sources, err := chooseSources(p, names)
	if err != nil {
		return nil, err
	}
	var updates []*SourceUpdate
	for _, source := range sources {
		files, unread := source.find(isOwn)
		updates = append(updates, &SourceUpdate{Source: source, Files: files, Unread: unread, project: p})
	}
	if onlyFile == "" {
		return updates, nil
	}
	return narrowToFile(updates, onlyFile)
}

// chooseSources returns the named sources in the order of tally.toml, or all if there are no names.
func chooseSources(p *Project, names []string) ([]*SourceEntry, error) {
	if len(names) == 0 {
		return p.Sources, nil
	}
	isNamed := map[*SourceEntry]bool{}
	for _, name := range names {
		source := p.sourceNamed(name)
		if source == nil {
			cause := fmt.Sprintf("%s has no source named %q", p.Path, name)
			return nil, option.Usage(cause, "its sources are "+strings.Join(p.SourceNames(), ", "))
		}
		isNamed[source] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Sources), func(source *SourceEntry) bool { return !isNamed[source] }), nil
}

func narrowToFile(updates []*SourceUpdate, path string) ([]*SourceUpdate, error) {
	wanted := paths.Existing(path)
	var narrowed []*SourceUpdate
	for _, u := range updates {
		i := slices.IndexFunc(u.Files, func(file store.Source) bool { return wanted.Has(file.Name) })
		if i >= 0 {
			u.Only = u.Files[i].Name
			u.Unread = nil
			narrowed = append(narrowed, u)
		}
	}
	if narrowed == nil {
		cause := "names " + paths.Absolute(path) + ", which is no file of the sources"
		return nil, option.Bad("only", cause, "give its path from the current folder")
	}
	return narrowed, nil
}

// Feed returns the source's files as the store takes them. The caller adds how they are to be read.
func (u *SourceUpdate) Feed() store.Feed {
	feed := store.Feed{Table: u.Source.Table, Files: u.Files, Folder: u.project.Folder, Only: u.Only}
	for _, folder := range u.Unread {
		feed.Unread = append(feed.Unread, folder.Input())
	}
	return feed
}

// Warnings returns a warning if the source matches no file.
func (u *SourceUpdate) Warnings() []store.Problem {
	if u.Files != nil || u.Unread != nil {
		return nil
	}
	warning := store.Problem{
		File:  u.project.Path,
		Line:  u.Source.written.lineOf("files"),
		Cause: fmt.Sprintf("the source %q matches no file", u.Source.Name),
	}
	if slices.ContainsFunc(u.Source.Files, hasStrayBackslash) {
		warning.Hint = backslashHint
	}
	return []store.Problem{warning}
}
