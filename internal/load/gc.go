package load

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// TuneGC suits the collector to a short-lived process. A small heap may grow by
// a fixed amount, which spares it many collections; a large one grows by less
// than the usual doubling, which holds down the peak.
func TuneGC() {
	const headroom, leastLive, leastPercent = 128 << 20, 4 << 20, 40
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*headroom/max(leastLive, live[0].Value.Uint64()))))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { TuneGC() }, struct{}{})
}
