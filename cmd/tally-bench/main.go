// Tally-bench measures tally beside sqlite3, duckdb and goaccess, if they are on PATH. It makes seeded data, times
// whole processes in turn, and stops if an answer differs from DuckDB's. It takes the size of the data and the
// suites to run, and prints a table for each comparison. docs/performance.md says how to read them.
//
// Start with suites, and then bench.compare. data.go makes the files, and reports.go has each report's SQL.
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

// fullRows is the size of each log in docs/performance.md.
const fullRows = 5_000_000

type suite struct {
	name string
	run  func(*bench)
}

var suites = []suite{
	{"report", reportSuite},
	{"edit", editSuite},
	{"money", moneySuite},
	{"shell", shellSuite},
	{"status", statusSuite},
	{"growth", growthSuite},
	{"chain", chainSuite},
	{"load", loadSuite},
	{"memory", memorySuite},
	{"window", windowSuite},
	{"daily", dailySuite},
	{"tracks", tracksSuite},
	{"web", webSuite},
	{"run", runSuite},
	{"crowd", crowdSuite},
	{"upgrade", upgradeSuite},
}

// settings are the flags.
type settings struct {
	rows, runs int
	// tally is the binary to measure, and earlier one of a release before it.
	tally, earlier string
	dir            string
	suites         []suite
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tally-bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	s, err := parseFlags(args)
	if err != nil {
		return err
	}
	if s.dir == "" {
		s.dir, err = os.MkdirTemp("", "tally-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(s.dir)
	}
	start := time.Now()
	if err := s.prepare(); err != nil {
		return err
	}
	b := newBench(s, out)
	describeMachine(b)
	for _, chosen := range s.suites {
		chosen.run(b)
	}
	fmt.Fprintln(out, "\nThat took", time.Since(start).Round(time.Second))
	return b.folder.err
}

func parseFlags(args []string) (settings, error) {
	var names []string
	for _, known := range suites {
		names = append(names, known.name)
	}
	var s settings
	flags := flag.NewFlagSet("tally-bench", flag.ContinueOnError)
	flags.IntVar(&s.rows, "rows", fullRows, "rows in each log; every other size is in proportion")
	flags.IntVar(&s.runs, "runs", 3,
		"runs of each load; a report gets five times as many, and memory, daily and tracks one")
	flags.StringVar(&s.tally, "tally", "", "the binary to measure (default: build one)")
	flags.StringVar(&s.earlier, "earlier", "", "the binary of an earlier release, for the suite upgrade")
	flags.StringVar(&s.dir, "dir", "", "keep the data in this folder, for the next run (default: a temporary one)")
	chosenNames := flags.String("suites", strings.Join(names, ","), "the suites to run")
	if err := flags.Parse(args); err != nil {
		return settings{}, err
	}
	for name := range strings.SplitSeq(*chosenNames, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return settings{}, fmt.Errorf("no suite is named %q", name)
		}
		s.suites = append(s.suites, suites[i])
	}
	return s, nil
}

// prepare makes the folder, and builds tally if none was given. It makes the paths absolute, since the programs run
// in that folder.
func (s *settings) prepare() error {
	for _, path := range []*string{&s.dir, &s.tally, &s.earlier} {
		if *path == "" {
			continue
		}
		absolute, err := filepath.Abs(*path)
		if err != nil {
			return err
		}
		*path = absolute
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	if s.tally != "" {
		return nil
	}
	s.tally = filepath.Join(s.dir, "tally")
	build := exec.Command("go", "build", "-o", s.tally, "github.com/tally/tally/cmd/tally")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	return build.Run()
}

func describeMachine(b *bench) {
	fmt.Fprintf(b.out, "%d rows, %d cores, %s\n", b.rows, runtime.NumCPU(), runtime.Version())
	for _, peer := range peers {
		if isMissingPeer(peer) {
			fmt.Fprintln(b.out, peer, "is not on PATH, so it is left out, and so is any check that needs it")
			continue
		}
		fmt.Fprintln(b.out, peer, versionNumber.FindString(b.folder.execute(peer, "--version").output))
	}
}
