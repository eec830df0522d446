package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// folder makes files and runs programs in one directory. Like a bufio.Writer, it keeps its first error, and after
// that generates and runs nothing. So a suite is a plain list of steps.
type folder struct {
	dir string
	err error
}

// check keeps an error, unless there was an earlier one.
func (f *folder) check(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// sample is what one run of a program took and printed.
type sample struct {
	elapsed, cpu time.Duration
	peakBytes    int64
	output       string
}

// execute runs a command, unless it is that of a missing peer.
func (f *folder) execute(command ...string) sample {
	if f.err != nil || isMissingPeer(command[0]) {
		return sample{}
	}
	var stdout, stderr strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = f.dir
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		f.check(fmt.Errorf("%.200s: %w: %s", strings.Join(command, " "), err, &stderr))
		return sample{}
	}
	return sample{
		elapsed:   time.Since(start),
		cpu:       cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
		peakBytes: peakMemory(cmd.ProcessState),
		output:    strings.TrimSpace(stdout.String()),
	}
}

// generate writes a file, unless an earlier run has.
func (f *folder) generate(name string, fill func(io.Writer)) {
	if _, err := os.Stat(f.path(name)); err == nil || f.err != nil {
		return
	}
	// The file gets its name only when it is whole, or the next run would take half of it for all.
	unfinished := f.path("unfinished")
	if err := writeFile(unfinished, fill); err != nil {
		f.check(err)
		return
	}
	// An update reads a file again while it is only seconds old.
	f.check(os.Chtimes(unfinished, dayAt(0), dayAt(0)))
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.check(os.Rename(unfinished, f.path(name)))
}

func writeFile(path string, fill func(io.Writer)) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	w := bufio.NewWriter(file)
	fill(w)
	if err := w.Flush(); err != nil {
		return err
	}
	return file.Close()
}

// link gives a file a second name, in place of any file that has it.
func (f *folder) link(file, name string) {
	f.check(os.RemoveAll(f.path(name)))
	f.check(os.Link(f.path(file), f.path(name)))
}

// removeDatabase removes a database of SQLite or DuckDB, with its journals.
func (f *folder) removeDatabase(name string) {
	for _, suffix := range []string{"", "-wal", "-shm", ".wal"} {
		f.check(os.RemoveAll(f.path(name + suffix)))
	}
}

// copyDatabase puts a copy of one database in place of another. It syncs it, or the next program's sync would pay
// for it.
func (f *folder) copyDatabase(from, to string) {
	f.removeDatabase(to)
	f.execute("cp", from, to)
	f.execute("sync", to)
}
