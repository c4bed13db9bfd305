package load

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// TuneGC suits the collector to a short-lived process. Memory may grow fast up to a size
// that any machine has to spare, which saves most collections. It is held near that size
// for as long as the live data fits, and after that it doubles as usual.
func TuneGC() { tuneGC(0) }

func tuneGC(before int64) {
	const first, spare, leastLive = 128 << 20, 440 << 20, 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(max(leastLive, sample[0].Value.Uint64()))
	// What is allocated during a collection counts as live, so one high reading proves little.
	settled := min(before, live)
	if settled > spare*7/8 || live > spare*5/4 {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	debug.SetGCPercent(int(200 + 100*first/live))
	debug.SetMemoryLimit(max(spare, settled*7/4, live*9/8))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), tuneGC, live)
}
