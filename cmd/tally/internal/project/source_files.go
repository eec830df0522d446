package project

import (
	"path/filepath"

	"github.com/tally/tally/cmd/tally/internal/paths"
)

// SourceFiles are the files that some sources match, each with its table.
type SourceFiles map[sourceFile]bool

// sourceFile has a path with no link in it.
type sourceFile struct{ table, path string }

func newSourceFile(table, path string) sourceFile {
	// A file that has just gone gets an empty path.
	resolved, _ := filepath.EvalSymlinks(paths.Absolute(path))
	return sourceFile{table: table, path: resolved}
}

// FindSourceFiles returns those of all the sources of some projects.
func FindSourceFiles(projects []*Project) SourceFiles {
	found := SourceFiles{}
	skipsNone := func(string) bool { return false }
	for _, p := range projects {
		for _, source := range p.Sources {
			files, _ := source.find(skipsNone)
			for _, file := range files {
				found[newSourceFile(source.Table, file.Name)] = true
			}
		}
	}
	return found
}

// Has reports whether a source loads a file into a table, by whatever path.
func (s SourceFiles) Has(table, path string) bool { return s[newSourceFile(table, path)] }
