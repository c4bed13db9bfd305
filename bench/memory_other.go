//go:build !unix

package main

import "os"

// peakMemory returns 0: only Unix keeps the figure for a process that has ended.
func peakMemory(*os.ProcessState) int64 { return 0 }
