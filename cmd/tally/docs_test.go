//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var codeBlock = regexp.MustCompile("(?ms)^```(console|crontab|toml)\n(.*?)^```")

// TestDocs runs each page's commands in order, in a folder that holds only
// testdata. In a console block, what follows a command is what it prints, and
// … stands for any text. A crontab's jobs must succeed and print nothing.
// A toml block is added to the page's tally.toml. Under -short only the README is run.
func TestDocs(t *testing.T) {
	t.Parallel()
	needSQLiteShell(t)
	pages, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	const readme = "../../README.md"
	for _, page := range unlessShort(append(pages, readme), []string{readme}) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			must(t, err)
			f := newFolder(t)
			must(t, os.CopyFS(f.path("testdata"), os.DirFS("../../testdata")))
			for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
				switch block[1] {
				case "console":
					f.runConsole(block[2])
				case "crontab":
					f.runCrontab(block[2])
				case "toml":
					projects, _ := fs.Glob(os.DirFS(f.dir), "*/tally.toml")
					f.appendTo(projects[0], block[2])
				}
			}
		})
	}
}

func (f folder) runConsole(block string) {
	for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
		line, want, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
		cmd := f.command("sh", "-c", strings.Replace(line, "go run ./cmd/tally", "tally", 1))
		out, _ := cmd.CombinedOutput()
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", "(?s:.*)")
		if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimSpace(string(out))) {
			f.Errorf("$ %s\nprints:\n%s\nbut the page says:\n%s", line, out, want)
		}
	}
}

// runCrontab gives each job what cron does: a home, a short PATH and the crontab's variables.
func (f folder) runCrontab(block string) {
	installed, err := exec.LookPath("tally")
	must(f.T, err)
	must(f.T, os.MkdirAll(f.path("go/bin"), 0o777))
	_ = os.Symlink(installed, f.path("go/bin/tally"))
	shell, _ := exec.LookPath("sqlite3")
	env := []string{"HOME=" + f.dir, "PATH=/usr/bin:/bin:" + filepath.Dir(shell)}
	for line := range strings.Lines(block) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || fields[0] == "#":
		case strings.Contains(fields[0], "="):
			env = append(env, strings.TrimSpace(line))
		case strings.Contains(strings.ReplaceAll(line, `\%`, ""), "%"):
			f.Errorf("cron would end this line at its %%: %s", line)
		default:
			cmd := f.command("sh", "-c", strings.ReplaceAll(strings.Join(fields[5:], " "), `\%`, "%"))
			cmd.Env = env
			if out := f.expect(0, cmd); out != "" && !strings.Contains(line, "# mailed") {
				f.Errorf("%sprints:\n%s", line, out)
			}
		}
	}
}
