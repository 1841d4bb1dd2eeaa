package parallel

// GrowStack gives the calling goroutine all the stack that deciding a call takes.
//
// Left alone, a stack doubles several times on the way down. Each time, the runtime looks up every frame in tables
// that must first be paged in from the program's file, which a run of a few milliseconds feels.
func GrowStack() { reserve(false) }

// reserve has a large frame, for which the runtime grows the stack on entry.
// touch is never set: it only keeps the compiler from dropping the frame, whose memory costs nothing until it is used.
//
//go:noinline
func reserve(touch bool) {
	if touch {
		var room [48 << 10]byte
		keep(room[:])
	}
}

// keep makes its argument count as used.
//
//go:noinline
func keep([]byte) {}
