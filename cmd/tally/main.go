// Tally loads a small organisation's logs into one SQLite file, and answers
// reports from it. Run "tally help" for its commands.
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

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	// Dying of a closed pipe would leave the database's -wal and -shm files behind.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		// A read from a pipe, or a query between two rows, does not notice. Leaving
		// is safe at any moment: what was not committed is not in the database.
		select {
		case <-signals:
		case <-time.After(2 * time.Second):
		}
		fmt.Fprintln(os.Stderr, "tally: interrupted")
		os.Exit(1)
	}()
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Env{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Now: time.Now,
	}))
}
