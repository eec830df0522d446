package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// bench times programs against each other, and prints the results.
type bench struct {
	settings
	folder *folder
	out    io.Writer
	// isLoaded holds the names of the logs whose databases this run has made.
	isLoaded map[string]bool
}

func newBench(s settings, out io.Writer) *bench {
	return &bench{settings: s, folder: &folder{dir: s.dir}, out: out, isLoaded: map[string]bool{}}
}

// tallyOn returns a tally command line for a database.
func (b *bench) tallyOn(database string, args ...string) []string {
	return append([]string{b.tally, "-q", "--db", database}, args...)
}

// task is a command to time.
type task struct {
	name    string
	command []string
	// before, if set, runs ahead of each timing.
	before func()
	// answer, if set, is run afterwards. What it prints stands in for the command's output.
	answer []string
	// rightAnswer, if set, is the command that prints the right output.
	rightAnswer []string
}

// compare times some tasks in turn, so that a drift in the machine's speed falls on them all, and prints each one's
// time as a multiple of the first's.
func (b *bench) compare(title string, runs int, tasks ...task) {
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return isMissingPeer(t.command[0]) })
	samples := make([][]sample, len(tasks))
	for run := range runs {
		for i, t := range tasks {
			if t.before != nil {
				t.before()
			}
			s := b.folder.execute(t.command...)
			samples[i] = append(samples[i], s)
			if run == 0 {
				b.verify(title, t, s.output)
			}
		}
	}
	if b.folder.err != nil {
		return
	}
	fmt.Fprintf(b.out, "\n%s (median of %d)\n", title, runs)
	table := tabwriter.NewWriter(b.out, 0, 0, 2, ' ', 0)
	for i, t := range tasks {
		s := summarise(samples[i])
		ratio := s.elapsed.Seconds() / summarise(samples[0]).elapsed.Seconds()
		fmt.Fprintf(table, "  %s\t%9.1f ms\t%7.2f×\t%5d MB\t%9.1f ms of CPU\n",
			t.name, milliseconds(s.elapsed), ratio, s.peakBytes/1e6, milliseconds(s.cpu))
	}
	b.folder.check(table.Flush())
}

// verify fails if a task's answer is not the right one. Commas and spaces count as the same.
func (b *bench) verify(title string, t task, output string) {
	if t.rightAnswer == nil || isMissingPeer(t.rightAnswer[0]) {
		return
	}
	got := output
	if t.answer != nil {
		got = b.folder.execute(t.answer...).output
	}
	want := b.folder.execute(t.rightAnswer...).output
	if withSpaces(got) != withSpaces(want) {
		const disagreement = "%s: %s answers %.300q, but %s answers %.300q"
		b.folder.check(fmt.Errorf(disagreement, title, t.name, got, t.rightAnswer[0], want))
	}
}

// withSpaces puts spaces for commas. An output has no space at its end, so the comma before an empty last cell goes.
func withSpaces(output string) string { return strings.TrimSpace(strings.ReplaceAll(output, ",", " ")) }

// summarise returns the median times and the highest peak.
func summarise(samples []sample) sample {
	var elapsed, cpu []time.Duration
	var peakBytes int64
	for _, s := range samples {
		elapsed = append(elapsed, s.elapsed)
		cpu = append(cpu, s.cpu)
		peakBytes = max(peakBytes, s.peakBytes)
	}
	return sample{elapsed: median(elapsed), cpu: median(cpu), peakBytes: peakBytes}
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
