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
			runPage(newFolder(t), string(text))
		})
	}
}

func runPage(f folder, page string) {
	must(f.T, os.CopyFS(f.path("testdata"), os.DirFS("../../testdata")))
	for _, match := range codeBlock.FindAllStringSubmatch(page, -1) {
		language, block := match[1], match[2]
		switch language {
		case "console":
			runConsole(f, block)
		case "crontab":
			runCrontab(f, block)
		case "toml":
			projects, _ := fs.Glob(os.DirFS(f.dir), "*/tally.toml")
			f.appendTo(projects[0], block)
		}
	}
}

func runConsole(f folder, block string) {
	withLinesJoined := strings.ReplaceAll(block, "\\\n", "")
	for _, step := range strings.Split("\n"+withLinesJoined, "\n$ ")[1:] {
		line, want, _ := strings.Cut(step, "\n")
		cmd := f.command("sh", "-c", strings.Replace(line, "go run ./cmd/tally", "tally", 1))
		out, _ := cmd.CombinedOutput()
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", "(?s:.*)")
		if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimSpace(string(out))) {
			f.Errorf("$ %s\nprints:\n%s\nbut the page says:\n%s", line, out, want)
		}
	}
}

// runCrontab gives each job what cron does: a home, a short PATH and the crontab's variables.
func runCrontab(f folder, block string) {
	installInHome(f)
	shell, _ := exec.LookPath("sqlite3")
	env := []string{"HOME=" + f.dir, "PATH=/usr/bin:/bin:" + filepath.Dir(shell)}
	// Under -cover, a tally that is not told where to put its counts prints a warning.
	if dir := os.Getenv("GOCOVERDIR"); dir != "" {
		env = append(env, "GOCOVERDIR="+dir)
	}
	for line := range strings.Lines(block) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		if strings.Contains(fields[0], "=") {
			env = append(env, strings.TrimSpace(line))
		} else {
			runCronJob(f, line, env)
		}
	}
}

// installInHome puts tally where `go install` would, unless an earlier block has.
func installInHome(f folder) {
	installed, err := exec.LookPath("tally")
	must(f.T, err)
	must(f.T, os.MkdirAll(f.path("go/bin"), 0o777))
	_ = os.Symlink(installed, f.path("go/bin/tally"))
}

func runCronJob(f folder, line string, env []string) {
	if strings.Contains(strings.ReplaceAll(line, `\%`, ""), "%") {
		f.Errorf("cron would end this line at its %%: %s", line)
		return
	}
	const scheduleFields = 5
	job := strings.Join(strings.Fields(line)[scheduleFields:], " ")
	cmd := f.command("sh", "-c", strings.ReplaceAll(job, `\%`, "%"))
	cmd.Env = env
	out := f.expect(0, cmd)
	if out != "" && !strings.Contains(line, "# mailed") {
		f.Errorf("%sprints:\n%s", line, out)
	}
}
