// Package project is tally.toml. It takes the file's text, and gives its sources and outputs with their keys
// checked, the files that an update is to read, and the text with a load added as a source. It prints nothing, and
// leaves the loading and the writing to the commands.
//
// Start with Project. source.go and output.go have the two kinds of entry, whose keys are the flags of the commands,
// and keys.go sets those flags. own_files.go keeps what an update writes apart from what it reads.
package project

//go:generate go test -run TestKeyReference -update

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/store"
)

const fileName = "tally.toml"

// Project is a tally.toml. It has no entries until Parse is called, as is right for a file that is not there.
type Project struct {
	// Path is the file's, and Folder what the paths in it start from.
	Path, Folder string
	Sources      []*SourceEntry

	// exists is set once Parse has been given the file's text.
	exists bool
	text   []byte
	// outputs are as they are written, since only an update checks them.
	outputs []entry
}

// At returns the project of a file, or of the tally.toml in a folder. An empty path is the current folder.
func At(path string) *Project {
	path = cmp.Or(path, fileName)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, fileName)
	}
	return &Project{Path: path, Folder: filepath.Dir(path)}
}

// UsualDatabase returns the path of the database, unless --db or $TALLY_DB names another.
func (p *Project) UsualDatabase() string { return filepath.Join(p.Folder, "tally.db") }

// Parse takes the file's text, and checks its sources. A fault is a store.ErrBadOption that names its line.
func (p *Project) Parse(text []byte) error {
	p.exists = true
	p.text = text
	entries, problem := parseEntries(text)
	if problem != nil {
		return p.faultAt(problem.Line, problem.Cause, problem.Hint)
	}
	for _, e := range entries {
		if e.kind == outputKind {
			p.outputs = append(p.outputs, e)
			continue
		}
		source, err := newSourceEntry(e, p.Folder)
		if err != nil {
			return p.locate(err, e, "table")
		}
		if other := p.sourceNamed(source.Name); other != nil {
			cause := fmt.Sprintf("the source on line %d is named %q too", other.written.line, other.Name)
			return p.faultAt(e.lineOf("name"), cause, "")
		}
		p.Sources = append(p.Sources, source)
	}
	return nil
}

// MustExist fails if there is no file.
func (p *Project) MustExist() error {
	if p.exists {
		return nil
	}
	return badOption(store.Problem{
		File:  paths.Absolute(p.Path),
		Cause: "no such file",
		Hint:  "`tally load TABLE FILE --save NAME` starts one; --config names another",
	})
}

// Outputs checks the outputs in order, and returns them. After an output's own keys, check has a command check
// the rest. Its error is given the line of the key that it is about.
func (p *Project) Outputs(check func(*OutputEntry) error) ([]*OutputEntry, error) {
	var outputs []*OutputEntry
	for _, e := range p.outputs {
		output, err := newOutputEntry(e, p.Folder)
		if err != nil {
			return nil, p.locate(err, e, "report")
		}
		if err := check(output); err != nil {
			return nil, p.locate(err, e, "report")
		}
		outputs = append(outputs, output)
	}
	return outputs, nil
}

// SourceNames returns the name of each source, in order.
func (p *Project) SourceNames() []string {
	var names []string
	for _, source := range p.Sources {
		names = append(names, source.Name)
	}
	return names
}

// sourceNamed returns the source of a name, in any letter case and spacing, or nil.
func (p *Project) sourceNamed(name string) *SourceEntry {
	for _, source := range p.Sources {
		if slices.EqualFunc(strings.Fields(source.Name), strings.Fields(name), strings.EqualFold) {
			return source
		}
	}
	return nil
}

// faultAt returns the error for a line of the file.
func (p *Project) faultAt(line int, cause, hint string) error {
	return badOption(store.Problem{File: p.Path, Line: line, Cause: cause, Hint: hint})
}

// locate words the refusal of an entry for the file. It stands at the key that it is about, or else at usualKey.
func (p *Project) locate(err error, e entry, usualKey string) error {
	refusal := store.Problem{Cause: err.Error()}
	if explained, ok := errors.AsType[*store.Error](err); ok {
		refusal = explained.Problems[0]
	}
	blamedKey := e.key(keyNameOf(refusal.Flag.Name))
	line := cmp.Or(refusal.Line, blamedKey.line, e.lineOf(usualKey))
	return p.faultAt(line, refusal.Worded(AsKeys), strings.Join(refusal.Hints(AsKeys), "\n"))
}

func badOption(problem store.Problem) error {
	return &store.Error{Err: store.ErrBadOption, Problems: []store.Problem{problem}}
}
