//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory returns a process's largest resident size. Linux counts this
// program's size at the fork too, so no figure is below that.
func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return int64(usage.Maxrss) //nolint:unconvert // it is 32 bits on some systems
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // as above
}
