package load

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// TuneGC suits the collector to a short-lived process. The heap may grow freely up to a
// size that any machine has to spare, which saves most collections. Past that it grows
// by less than the usual doubling, which holds down the peak.
func TuneGC() {
	const first, spare, leastLive = 128 << 20, 384 << 20, 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(leastLive, sample[0].Value.Uint64())
	goal := max(min(first+4*live, spare), live+live/2)
	debug.SetGCPercent(int(100 * (goal - live) / live))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { TuneGC() }, struct{}{})
}
