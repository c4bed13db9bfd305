package load

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// TuneGC suits the collector to a short-lived process. Memory may grow fast up to a size
// that any machine has to spare, which saves most collections. It is held there while
// the live data leaves room to work in, and from then on goes over to the usual doubling.
func TuneGC() { tuneGC(0) }

func tuneGC(before int64) {
	const first, spare, crowded, leastLive = 128 << 20, 440 << 20, 310 << 20, 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(max(leastLive, sample[0].Value.Uint64()))
	debug.SetGCPercent(int(200 + 100*first/live))
	// What is allocated during a collection counts as live, so one high reading proves little.
	settled := min(before, live)
	debug.SetMemoryLimit(max(spare, min(spare+4*(settled-crowded), 2*live), live*9/8))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), tuneGC, live)
}
