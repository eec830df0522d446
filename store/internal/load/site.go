package load

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// isSite reports whether an input is a folder whose HTML files are to be the pages.
func (r *reader) isSite(in Input) bool {
	if r.table != tables.Pages || in.Reader != nil {
		return false
	}
	info, err := os.Stat(in.Name)
	return err == nil && info.IsDir()
}

// readSite lists a folder's pages as JSON Lines, and stages that list as any other.
func (r *reader) readSite(f *file) error {
	start := r.streams.Size()
	err := walkSite(f.name, "/", func(name, address string) error {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		return r.listPage(name, address, f.reading.Input.Encoding)
	})
	if err != nil {
		return err
	}
	if r.streams.Size() == start {
		return problem.Fail(problem.ErrBadInput, problem.Problem{File: f.name, Cause: "is a folder with no HTML file", Hint: "if it holds lists of pages, name those files"})
	}
	f.version.Path, f.stream = db.Absolute(f.name), io.NewSectionReader(&r.streams, start, r.streams.Size()-start)
	f.reading.Input = input.Options{Format: input.JSON}
	if err := r.stage(f, f.stream); err != nil {
		return err
	}
	f.Format = input.Site
	return nil
}

// listPage adds one HTML file to the list.
func (r *reader) listPage(name, address string, encoding encoding.Encoding) error {
	opened, info, err := open(name)
	if err != nil {
		return err
	}
	defer opened.Close()
	title, err := input.ReadTitle(io.NewSectionReader(opened, 0, info.Size()), encoding)
	// macOS stores é as e and an accent, and a browser asks for it as one character.
	code := url.URL{Path: cell.WithoutIndex(norm.NFC.String(address))}
	line, _ := json.Marshal(map[string]string{"page_code": code.EscapedPath(), "title": title})
	if err == nil && len(line) > input.MaxRecord {
		err = &problem.Problem{Cause: "the title is over the limit of 1 MiB", Hint: "look for a <title> that is never closed"}
	}
	if fault, ok := errors.AsType[*problem.Problem](err); ok {
		fault.File = name
		return problem.Fail(problem.ErrBadInput, *fault)
	}
	if err == nil {
		_, err = r.streams.Write(append(line, '\n'))
	}
	if err != nil {
		return failure(name, err)
	}
	return nil
}

// walkSite visits the HTML files under a folder in order, each with its path on the site. It passes over
// hidden names, and follows no link to a folder, so that a loop of links does no harm.
func walkSite(folder, address string, visit func(name, address string) error) error {
	entries, err := os.ReadDir(folder)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return problem.Fail(err, problem.Problem{File: folder, Cause: pathErr.Err.Error()})
	}
	for i := 0; err == nil && i < len(entries); i++ {
		base := entries[i].Name()
		name := filepath.Join(folder, base)
		switch {
		case strings.HasPrefix(base, "."):
		case entries[i].IsDir():
			err = walkSite(name, address+base+"/", visit)
		case slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(path.Ext(base))) && isPageFile(name):
			err = visit(name, address+base)
		}
	}
	return err
}

// isPageFile is false for a link that leads nowhere, and for a pipe, whose opening would wait for ever.
func isPageFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() || errors.Is(err, fs.ErrPermission)
}
