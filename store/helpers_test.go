package store_test

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tally/tally/store"
)

func TestMain(m *testing.M) {
	flag.Parse()
	defaults := map[string]string{"rapid.seed": "20260301", "rapid.checks": "40", "rapid.nofailfile": "true"}
	if testing.Short() {
		// rapid then makes a fifth of the checks, with half of the steps.
		defaults["rapid.checks"], defaults["rapid.steps"] = "10", "20"
	}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, value := range defaults {
		_ = flag.Set(name, value)
	}
	m.Run()
}

// unlessShort returns the size of a test, or the smaller one for -short.
func unlessShort[T any](full, short T) T {
	if testing.Short() {
		return short
	}
	return full
}

// thinned returns the cases of a table or, under -short, one in so many.
func thinned[T any](step int, cases []T) (kept []T) {
	for i := 0; i < len(cases); i += unlessShort(1, step) {
		kept = append(kept, cases[i])
	}
	return kept
}

func skipIfShort(t *testing.T, reason string) {
	if testing.Short() {
		t.Skip(reason)
	}
}

// tester is what *testing.T and *rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	Context() context.Context
}

// fixture is a database in a folder of its own.
type fixture struct {
	*store.Store
	t         tester
	dir, path string
}

func newFixture(t tester) *fixture {
	dir, err := os.MkdirTemp("", "tally-test-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	path := filepath.Join(dir, "tally.db")
	return &fixture{store.New(path, time.Minute), t, dir, path}
}

func inMemory(t tester) *fixture {
	f := newFixture(t)
	f.Store, f.path = store.NewInMemory(), ""
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// wantError checks an error's kind, unless that is nil, and that its causes or hints hold some text.
func wantError(t tester, err, kind error, text string) {
	t.Helper()
	e, ok := errors.AsType[*store.Error](err)
	if !ok || kind != nil && !errors.Is(err, kind) || !strings.Contains(said(e.Problems), text) {
		t.Fatalf("got the error %#v: %v\nwant one of kind %v that says %q", err, err, kind, text)
	}
}

// wantWarning checks that a load's warnings hold some text or, if that is empty, that there are none.
func wantWarning(t tester, loaded store.Loaded, text string) {
	t.Helper()
	if got := said(loaded.Warnings); !strings.Contains(got, text) || text == "" && got != "" {
		t.Fatalf("warned %q, want %q", got, text)
	}
}

func said(problems []store.Problem) (text string) {
	for _, p := range problems {
		text += p.String() + "\n" + strings.Join(p.Hints(store.CommandLine), "\n") + "\n"
	}
	return text
}

// try loads text as the file with a name, or as a stream if the name is empty.
func (f *fixture) try(table, name, text string, options store.LoadOptions) (store.Loaded, error) {
	source := store.Source{Name: "in", Reader: strings.NewReader(text)}
	if name != "" {
		source = store.Source{Name: filepath.Join(f.dir, name)}
		must(f.t, os.WriteFile(source.Name, []byte(text), 0o666))
	}
	results, err := f.Load(f.t.Context(), table, []store.Source{source}, options)
	if err != nil {
		return store.Loaded{}, err
	}
	return results[0], nil
}

func (f *fixture) load(table, name, text string) store.Loaded {
	f.t.Helper()
	return f.loadWith(table, name, text, store.LoadOptions{})
}

func (f *fixture) loadWith(table, name, text string, options store.LoadOptions) store.Loaded {
	f.t.Helper()
	loaded, err := f.try(table, name, text, options)
	must(f.t, err)
	return loaded
}

func (f *fixture) unload(id int64) {
	f.t.Helper()
	_, err := f.Unload(f.t.Context(), id)
	must(f.t, err)
}

// lines returns each row as sqlite3 prints it.
func lines(r *store.Reader, s store.Statement) (rows []string, err error) {
	result, err := r.Query(s)
	if err != nil {
		return nil, err
	}
	for row, err := range result.Rows {
		if err != nil {
			return nil, err
		}
		cells := make([]string, len(row))
		for i, v := range row {
			if cells[i] = v.String(); v.Kind == store.Real && !strings.Contains(cells[i], ".") {
				cells[i] += ".0"
			}
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows, nil
}

func (f *fixture) tryQuery(query string) (rows []string, err error) {
	err = f.Read(f.t.Context(), func(r *store.Reader) error {
		rows, err = lines(r, store.Statement{SQL: query})
		return err
	})
	return rows, err
}

func (f *fixture) query(query string) []string {
	f.t.Helper()
	rows, err := f.tryQuery(query)
	must(f.t, err)
	return rows
}

func (f *fixture) expect(query string, want ...string) {
	f.t.Helper()
	equal(f.t, query, f.query(query), want)
}

// report returns a report's rows, or none if its tables are empty.
func (f *fixture) report(name string, s store.Selection) (rows []string) {
	f.t.Helper()
	err := f.Read(f.t.Context(), func(r *store.Reader) error {
		report, err := r.Report(name, s)
		if err == nil {
			rows, err = lines(r, report.Statement)
		}
		return err
	})
	if !errors.Is(err, store.ErrNoData) {
		must(f.t, err)
	}
	return rows
}

// open connects as another program would, without tally's own functions.
func (f *fixture) open() *sql.DB {
	db, err := sql.Open("sqlite", f.path)
	must(f.t, err)
	db.SetMaxOpenConns(1)
	f.t.Cleanup(func() { _ = db.Close() })
	return db
}

func (f *fixture) edit(statement string, args ...any) {
	f.t.Helper()
	db := f.open()
	_, err := db.Exec(statement, args...)
	must(f.t, errors.Join(err, db.Close()))
}

func (f *fixture) expectSound() {
	f.t.Helper()
	faults, err := f.Check(f.t.Context())
	must(f.t, err)
	equal(f.t, "faults", faults, nil)
}

func needShell(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the sqlite3 shell is not installed")
	}
}

// shell returns the lines that the sqlite3 shell prints for a script.
func (f *fixture) shell(script string) []string {
	f.t.Helper()
	cmd := exec.Command("sqlite3", "-bail", f.path)
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.CombinedOutput()
	if err != nil {
		f.t.Fatalf("sqlite3: %v: %s", err, out)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
}

func readFile(t tester, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}
