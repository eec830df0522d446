package main

import (
	"bytes"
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

type bench struct {
	rows, runs int
	// tally is the binary to measure, and earlier one of a release before it.
	tally, earlier, dir string
	out                 io.Writer
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// entrant is one way to do a piece of work.
type entrant struct {
	name    string
	command []string
	// before runs ahead of each timing, and is not timed.
	before func() error
	// answer, if set, is run afterwards. What it prints stands in for the command's output.
	answer []string
	// apart leaves the answer out of the comparison, for work that has another.
	apart bool
}

// tallyOn returns a tally command line for a database.
func (b *bench) tallyOn(db string, args ...string) []string {
	return append([]string{b.tally, "-q", "--db", db}, args...)
}

// removing returns a step that removes a database.
func (b *bench) removing(db string) func() error {
	return func() error {
		for _, suffix := range []string{"", "-wal", "-shm", ".wal"} {
			if err := os.RemoveAll(b.path(db + suffix)); err != nil {
				return err
			}
		}
		return nil
	}
}

type sample struct {
	elapsed, cpu time.Duration
	peak         int64 // bytes
	output       string
}

func (b *bench) execute(command []string) (sample, error) {
	cmd := exec.Command(command[0], command[1:]...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{}, fmt.Errorf("%.200s: %w: %s", strings.Join(command, " "), err, &stderr)
	}
	return sample{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peakMemory(cmd.ProcessState), strings.TrimSpace(stdout.String())}, nil
}

// prepare runs commands that are not timed, apart from those of a peer that is missing.
func (b *bench) prepare(commands ...[]string) error {
	for _, command := range commands {
		if isMissing(command) {
			continue
		}
		if _, err := b.execute(command); err != nil {
			return err
		}
	}
	return nil
}

func isMissing(command []string) bool {
	_, err := exec.LookPath(command[0])
	return err != nil
}

// race times the entrants in turn, so that a drift in the machine's speed
// falls on them all, and compares each with the first.
func (b *bench) race(title string, runs int, entrants ...entrant) error {
	entrants = slices.DeleteFunc(entrants, func(e entrant) bool { return isMissing(e.command) })
	samples := make([][]sample, len(entrants))
	for range runs {
		for i, e := range entrants {
			s, err := b.attempt(e)
			if err != nil {
				return err
			}
			if samples[i] = append(samples[i], s); !e.apart && s.output != samples[0][0].output {
				return fmt.Errorf("%s: %s answers %.300q, but %s answers %.300q", title, entrants[0].name, samples[0][0].output, e.name, s.output)
			}
		}
	}
	table := tabwriter.NewWriter(b.out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(b.out, "\n%s (median of %d)\n", title, runs)
	var first time.Duration
	for i, e := range entrants {
		slices.SortFunc(samples[i], func(a, b sample) int { return int(a.elapsed - b.elapsed) })
		median := samples[i][runs/2].elapsed
		peak := slices.MaxFunc(samples[i], func(a, b sample) int { return int(a.peak - b.peak) }).peak
		if i == 0 {
			first = median
		}
		slices.SortFunc(samples[i], func(a, b sample) int { return int(a.cpu - b.cpu) })
		fmt.Fprintf(table, "  %s\t%9.1f ms\t%7.2f×\t%5d MB\t%9.1f ms of CPU\n",
			e.name, median.Seconds()*1000, median.Seconds()/first.Seconds(), peak/1e6, samples[i][runs/2].cpu.Seconds()*1000)
	}
	return table.Flush()
}

func (b *bench) attempt(e entrant) (sample, error) {
	if e.before != nil {
		if err := e.before(); err != nil {
			return sample{}, err
		}
	}
	s, err := b.execute(e.command)
	if err != nil || e.answer == nil {
		return s, err
	}
	answer, err := b.execute(e.answer)
	s.output = answer.output
	return s, err
}
