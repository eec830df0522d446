package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the real main on PATH, as tally.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tally": main}) }

func TestScripts(t *testing.T) {
	t.Parallel()
	data, err := filepath.Abs("../../testdata")
	must(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(data, "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", data)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// expectStatus is the scripts' command `status N COMMAND...`, which runs a command that must exit with N.
func expectStatus(script *testscript.TestScript, _ bool, args []string) {
	want := args[0]
	got := statusOf(script.Exec(args[1], args[2:]...))
	if strconv.Itoa(got) != want {
		script.Fatalf("the status is %d, want %s", got, want)
	}
}

// killed is the status of a process that a signal ended, or that never ran.
const killed = -1

func statusOf(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return killed
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skipUnlessCI skips a test that this machine cannot run. CI must run them all.
func skipUnlessCI(t *testing.T, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
