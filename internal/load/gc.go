package load

// ballast is never touched, so it takes up no memory.
var ballast []byte

// TuneGC spares a short-lived process the many collections of a small heap. A
// higher GOGC would do that too, but would multiply the peak on a large module.
func TuneGC() {
	if ballast == nil {
		ballast = make([]byte, 48<<20)
	}
}
