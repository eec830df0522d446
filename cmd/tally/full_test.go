//go:build linux

package main

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

// smallDisk mounts a file system of a size such as 1m, and returns its folder. It skips the test if it may not.
func smallDisk(t *testing.T, size string) string {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size="+size); err != nil {
		t.Skip("cannot mount a tmpfs: ", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(dir, 0)) })
	return dir
}

func TestFullFolderIsNamed(t *testing.T) {
	t.Parallel()
	small := smallDisk(t, "256k")
	f := newFolder(t)
	f.tally("load", "sales", f.sales("Park", 10))
	large := f.sales("Pier", 1_000_000)
	config := "[[source]]\nname = 'tills'\ntable = 'sales'\nfiles = 'Pier.csv'\n"
	must(t, os.WriteFile(f.path("tally.toml"), []byte(config), 0o644))

	const sorting = "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) " +
		"SELECT i FROM n ORDER BY randomblob(2000)"
	for _, args := range [][]string{{"load", "sales", large}, {"update"}, {"sql", sorting}} {
		cmd := f.command("tally", args...)
		cmd.Env = append(cmd.Env, "TMPDIR="+small)
		out := f.expect(1, cmd)
		if !strings.HasPrefix(out, "tally: "+small+": the folder for temporary files ($TMPDIR) is full\n") {
			t.Errorf("%s said:\n%s", args[0], out)
		}
	}

	out := f.expect(1, f.command("tally", "load", "sales", large, "--db", small+"/tally.db"))
	if !strings.HasPrefix(out, "tally: "+small+"/tally.db: ") || strings.Contains(out, "TMPDIR") {
		t.Errorf("of a full disk under the database, load said:\n%s", out)
	}
}
