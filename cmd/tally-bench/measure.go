package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// bench runs programs in one folder. After its first error it does nothing more.
type bench struct {
	rows, runs int
	// tally is the binary to measure, and earlier one of a release before it.
	tally, earlier, dir string
	out                 io.Writer
	// loaded holds the tables that this run has put in its databases.
	loaded map[string]bool
	err    error
}

func (b *bench) check(err error) { b.err = cmp.Or(b.err, err) }

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// tallyOn returns a tally command line for a database.
func (b *bench) tallyOn(db string, args ...string) []string {
	return append([]string{b.tally, "-q", "--db", db}, args...)
}

func duckdb(sql string, args ...string) []string {
	return slices.Concat([]string{"duckdb", "-batch", "-list", "-noheader", "-separator", " "}, args, []string{"-c", sql})
}

func isMissing(program string) bool {
	_, err := exec.LookPath(program)
	return err != nil && (program == "sqlite3" || program == "duckdb")
}

// remove removes a database.
func (b *bench) remove(db string) {
	for _, suffix := range []string{"", "-wal", "-shm", ".wal"} {
		b.check(os.RemoveAll(b.path(db + suffix)))
	}
}

// copy puts a copy of one file in place of another. It syncs it, or the next program's sync would pay for it.
func (b *bench) copy(from, to string) {
	b.remove(to)
	b.execute("cp", from, to)
	b.execute("sync", to)
}

type sample struct {
	elapsed, cpu time.Duration
	peak         int64 // bytes
	output       string
}

// execute runs a command, unless it is that of a missing peer.
func (b *bench) execute(command ...string) sample {
	if b.err != nil || isMissing(command[0]) {
		return sample{}
	}
	cmd := exec.Command(command[0], command[1:]...)
	var stdout, stderr strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.check(fmt.Errorf("%.200s: %w: %s", strings.Join(command, " "), err, &stderr))
		return sample{}
	}
	state := cmd.ProcessState
	return sample{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state), strings.TrimSpace(stdout.String())}
}

// entrant is one way to do a piece of work.
type entrant struct {
	name    string
	command []string
	// before, if set, runs ahead of each timing.
	before func()
	// answer, if set, is run afterwards. What it prints stands in for the command's output.
	answer []string
	// want, if set, is the command that prints the right output.
	want []string
}

// race times the entrants in turn, so that a drift in the machine's speed
// falls on them all, and gives each one's time as a multiple of the first's.
func (b *bench) race(title string, runs int, entrants ...entrant) {
	entrants = slices.DeleteFunc(entrants, func(e entrant) bool { return isMissing(e.command[0]) })
	samples := make([][]sample, len(entrants))
	for run := range runs {
		for i, e := range entrants {
			if e.before != nil {
				e.before()
			}
			s := b.execute(e.command...)
			samples[i] = append(samples[i], s)
			if run == 0 {
				b.verify(title, e, s.output)
			}
		}
	}
	if b.err != nil {
		return
	}
	fmt.Fprintf(b.out, "\n%s (median of %d)\n", title, runs)
	table := tabwriter.NewWriter(b.out, 0, 0, 2, ' ', 0)
	for i, e := range entrants {
		s := summarise(samples[i])
		fmt.Fprintf(table, "  %s\t%9.1f ms\t%7.2f×\t%5d MB\t%9.1f ms of CPU\n",
			e.name, s.elapsed.Seconds()*1000, s.elapsed.Seconds()/summarise(samples[0]).elapsed.Seconds(), s.peak/1e6, s.cpu.Seconds()*1000)
	}
	b.check(table.Flush())
}

// verify fails if an entrant's answer is not the right one. Commas and spaces count as the same.
func (b *bench) verify(title string, e entrant, got string) {
	if e.want == nil || isMissing(e.want[0]) {
		return
	}
	if e.answer != nil {
		got = b.execute(e.answer...).output
	}
	want := b.execute(e.want...).output
	if strings.ReplaceAll(got, ",", " ") != strings.ReplaceAll(want, ",", " ") {
		b.check(fmt.Errorf("%s: %s answers %.300q, but %s answers %.300q", title, e.name, got, e.want[0], want))
	}
}

// summarise returns the median times and the highest peak.
func summarise(samples []sample) (s sample) {
	var elapsed, cpu []time.Duration
	for _, one := range samples {
		elapsed, cpu, s.peak = append(elapsed, one.elapsed), append(cpu, one.cpu), max(s.peak, one.peak)
	}
	slices.Sort(elapsed)
	slices.Sort(cpu)
	s.elapsed, s.cpu = elapsed[len(samples)/2], cpu[len(samples)/2]
	return s
}
