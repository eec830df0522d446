// Tally loads a small organisation's logs into one SQLite file, and answers
// reports from it. Run "tally help" for its commands, which are in internal/cli.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tally/tally/cmd/tally/internal/cli"
)

// gracePeriod is how long an interrupted command has to tidy up. It is ample for a rollback, and short enough that
// Ctrl-C is seen to work.
const gracePeriod = 2 * time.Second

func main() {
	// Dying of a closed pipe would leave the database's -wal and -shm files behind.
	signal.Ignore(syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go stopOnSignal(signals, cancel)

	env := cli.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Now: time.Now}
	os.Exit(cli.Run(ctx, os.Args[1:], env))
}

// stopOnSignal cancels the command at the first signal. It exits at the second, or after the grace period, since a
// read from a pipe, or a query between two rows, does not notice. Leaving is safe at any moment: what was not
// committed is not in the database.
func stopOnSignal(signals <-chan os.Signal, cancel context.CancelFunc) {
	<-signals
	cancel()
	select {
	case <-signals:
	case <-time.After(gracePeriod):
	}
	fmt.Fprintln(os.Stderr, "tally: interrupted")
	os.Exit(1)
}
