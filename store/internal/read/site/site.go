// Package site reads a folder of HTML files as a list of pages. It takes the folder, and gives each page's code and
// title as a line of JSON, which is then read like any other list. Start with List.
package site

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/read/format/html"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

var extensions = []string{".html", ".htm", ".xhtml"}

// List writes a line for each HTML file under a folder, in order. The encoding is nil unless a flag names one.
// It fails with ErrBadInput if there is no such file.
func List(ctx context.Context, folder string, e encoding.Encoding, out io.Writer) error {
	var pages int
	err := walk(folder, "/", func(name, address string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		pages++
		return inFile(name, listPage(name, address, e, out))
	})
	if err == nil && pages == 0 {
		return problem.Fail(problem.ErrBadInput, problem.Problem{
			File: folder, Cause: "is a folder with no HTML file", Hint: "if it holds lists of pages, name those files",
		})
	}
	return err
}

func listPage(name, address string, e encoding.Encoding, out io.Writer) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	title, err := html.ReadTitle(io.NewSectionReader(file, 0, info.Size()), e)
	if err != nil {
		return err
	}
	// macOS stores é as e and an accent, and a browser asks for it as one character.
	code := url.URL{Path: notation.WithoutIndex(norm.NFC.String(address))}
	line, _ := json.Marshal(map[string]string{"page_code": code.EscapedPath(), "title": title})
	if len(line) > record.MaxBytes {
		return &problem.Problem{
			Cause: "the title is over the limit of 1 MiB", Hint: "look for a <title> that is never closed",
		}
	}
	_, err = out.Write(append(line, '\n'))
	return err
}

// inFile says which file an error is about.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*problem.Problem](err); ok {
		fault.File = name
		return problem.Fail(problem.ErrBadInput, *fault)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == name {
		err = pathErr.Err
	}
	return problem.Fail(err, problem.Problem{File: name, Cause: err.Error()})
}

// walk visits the HTML files under a folder in order, each with its path on the site. It passes over
// hidden names, and follows no link to a folder, so that a loop of links does no harm.
func walk(folder, address string, visit func(name, address string) error) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return inFile(folder, err)
	}
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if entry.IsDir() {
			err = walk(name, address+entry.Name()+"/", visit)
		} else if isPage(name) {
			err = visit(name, address+entry.Name())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isPage is false for a link that leads nowhere, and for a pipe, whose opening would wait for ever.
// It is true for a file that may not be looked at, so that opening it says so.
func isPage(name string) bool {
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
		return false
	}
	info, err := os.Stat(name)
	if err != nil {
		return errors.Is(err, fs.ErrPermission)
	}
	return info.Mode().IsRegular()
}
