// Tally-bench measures tally beside the sqlite3 and duckdb shells that it finds
// on PATH. It makes seeded data, times whole processes in turn, and stops if an
// answer differs from DuckDB's. docs/performance.md says how to read it.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

type suite struct {
	name string
	run  func(*bench)
}

var suites = []suite{
	{"report", reports}, {"edit", edit}, {"money", money}, {"chain", chain}, {"load", loads},
	{"memory", memory}, {"window", window}, {"daily", daily}, {"tracks", tracks}, {"upgrade", upgrade},
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tally-bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) (err error) {
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	b := &bench{out: out, loaded: map[string]bool{}}
	flags := flag.NewFlagSet("tally-bench", flag.ContinueOnError)
	flags.IntVar(&b.rows, "rows", 5_000_000, "rows in each log; every other size is in proportion")
	flags.IntVar(&b.runs, "runs", 3, "runs of each load; a report gets five times as many, and memory, daily and tracks one")
	flags.StringVar(&b.tally, "tally", "", "the binary to measure (default: build one)")
	flags.StringVar(&b.earlier, "earlier", "", "the binary of an earlier release, for the suite upgrade")
	flags.StringVar(&b.dir, "dir", "", "keep the data in this folder, for the next run (default: a temporary one)")
	only := flags.String("suites", strings.Join(names, ","), "the suites to run")
	if err := flags.Parse(args); err != nil {
		return err
	}
	var chosen []suite
	for name := range strings.SplitSeq(*only, ",") {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no suite is named %q", name)
		}
		chosen = append(chosen, suites[slices.Index(names, name)])
	}
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "tally-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	start := time.Now()
	b.setUp()
	for _, s := range chosen {
		s.run(b)
	}
	fmt.Fprintln(out, "\nThat took", time.Since(start).Round(time.Second))
	return b.err
}

func (b *bench) setUp() {
	for _, path := range []*string{&b.dir, &b.tally, &b.earlier} {
		if *path != "" {
			whole, err := filepath.Abs(*path)
			*path = whole
			b.check(err)
		}
	}
	b.check(os.MkdirAll(b.dir, 0o777))
	if b.tally == "" {
		b.tally = b.path("tally")
		build := exec.Command("go", "build", "-o", b.tally, "github.com/tally/tally/cmd/tally")
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		b.check(build.Run())
	}
	fmt.Fprintf(b.out, "%d rows, %d cores, %s\n", b.rows, runtime.NumCPU(), runtime.Version())
	for _, peer := range []string{"sqlite3", "duckdb"} {
		version := "is not on PATH, so it is left out, and so is any check that needs it"
		if !isMissing(peer) {
			version, _, _ = strings.Cut(b.execute(peer, "-version").output, " ")
		}
		fmt.Fprintln(b.out, peer, version)
	}
}
