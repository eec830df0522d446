// Tally-bench measures tally beside the sqlite3 and duckdb shells that it finds
// on PATH. It makes seeded data, times whole processes in turn, and checks that
// their answers agree. docs/performance.md says how to read it.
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
)

var suites = []struct {
	name string
	run  func(*bench) error
}{
	{"load", loads}, {"refresh", refreshes}, {"update", updates}, {"report", reports}, {"run", countedRuns}, {"shapes", shapes}, {"scale", scale},
	{"upgrade", upgrade},
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tally-bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	b := &bench{out: out}
	flags := flag.NewFlagSet("tally-bench", flag.ContinueOnError)
	flags.IntVar(&b.rows, "rows", 5_000_000, "rows in each log")
	flags.IntVar(&b.runs, "runs", 5, "runs of each load; a report gets five times as many")
	flags.StringVar(&b.tally, "tally", "", "the binary to measure (default: build one)")
	flags.StringVar(&b.earlier, "earlier", "", "the absolute path of an earlier release, whose database the suite upgrade takes")
	flags.StringVar(&b.dir, "dir", "", "keep the data in this folder (default: a temporary one)")
	only := flags.String("suites", "load,refresh,update,report,run", "which of load, refresh, update, report, run, shapes, scale and upgrade to run")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if b.dir == "" {
		dir, err := os.MkdirTemp("", "tally-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		b.dir = dir
	}
	if err := b.setUp(); err != nil {
		return err
	}
	chosen := strings.Split(*only, ",")
	for _, suite := range suites {
		if i := slices.Index(chosen, suite.name); i >= 0 {
			if err := suite.run(b); err != nil {
				return err
			}
			chosen = slices.Delete(chosen, i, i+1)
		}
	}
	if len(chosen) > 0 {
		return fmt.Errorf("no suite is named %q", chosen[0])
	}
	return nil
}

func (b *bench) setUp() (err error) {
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return err
	}
	if b.tally == "" {
		b.tally = b.path("tally")
		build := exec.Command("go", "build", "-o", b.tally, "github.com/tally/tally/cmd/tally")
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	if b.tally, err = filepath.Abs(b.tally); err != nil {
		return err
	}
	fmt.Fprintf(b.out, "%d rows, %d cores, %s\n", b.rows, runtime.NumCPU(), runtime.Version())
	for _, peer := range []string{"sqlite3", "duckdb"} {
		version := "is not on PATH, and is left out"
		if text, err := exec.Command(peer, "-version").Output(); err == nil {
			version, _, _ = strings.Cut(string(text), " ")
		}
		fmt.Fprintln(b.out, peer, version)
	}
	return nil
}
