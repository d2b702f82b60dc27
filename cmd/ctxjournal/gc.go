package main

import (
	"math"
	"runtime"
	"runtime/debug"
)

// collectLess puts the first garbage collection off. A short run keeps most of what it reads, so there is little to free.
func collectLess() {
	const floor = 64 << 20
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(floor)
	runtime.AddCleanup(new([64]byte), func(struct{}) { // after the first collection, back to the usual pace
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}, struct{}{})
}
