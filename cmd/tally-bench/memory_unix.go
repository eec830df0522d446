//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory returns a process's largest resident size, in bytes. Linux counts this
// program's size at the fork too, so no figure is below that.
func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return widen(usage.Maxrss)
	}
	// Other systems count in KiB.
	return widen(usage.Maxrss) * 1024
}

// widen converts a field that has 32 bits on some systems, and 64 on others.
func widen[N int32 | int64](n N) int64 { return int64(n) }
