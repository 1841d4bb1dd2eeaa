package rule

import "math/bits"

// literals maps the keys that hold no wildcard to their entries.
//
// Nearly every text that is looked up is no key. A table of bits says so for most, at a fraction of the map's cost.
type literals struct {
	byKey   map[string]chain
	longest int
	marks   []uint64 // a bit is set for each key's hash; the length is a power of two
}

// keysPerWord keeps the marks so sparse that few texts hit one by chance.
const keysPerWord = 4

// A runningHash sums up a text byte by byte, so that one pass serves all of its first words.
type runningHash uint32

func (h runningHash) then(b byte) runningHash { return h*33 + runningHash(b) }

func hashOf(text string) (h runningHash) {
	for i := range len(text) {
		h = h.then(text[i])
	}
	return h
}

// markOf returns the word of marks for a hash, and its bit there.
func (l *literals) markOf(h runningHash) (word *uint64, bit uint64) {
	const goldenRatio = 0x9E3779B97F4A7C15 // multiplying by it stirs every bit into the upper ones
	stirred := uint64(h) * goldenRatio >> 32
	return &l.marks[stirred/64&uint64(len(l.marks)-1)], 1 << (stirred % 64)
}

func (l *literals) mark(key string) {
	word, bit := l.markOf(hashOf(key))
	*word |= bit
}

func (l *literals) isMarked(h runningHash) bool {
	word, bit := l.markOf(h)
	return *word&bit != 0
}

// reserve makes room for so many keys in all.
func (l *literals) reserve(keys int) {
	if l.byKey == nil {
		l.byKey = make(map[string]chain, keys)
	}
	l.marks = make([]uint64, 1<<bits.Len(uint(keys/keysPerWord)))
	for key := range l.byKey {
		l.mark(key)
	}
}

func (l *literals) set(key string, entries chain) {
	if len(l.byKey) >= len(l.marks)*keysPerWord {
		l.reserve(2 * len(l.byKey))
	}
	l.byKey[key] = entries
	l.longest = max(l.longest, len(key))
	l.mark(key)
}

// get returns the empty chain for a text that is no key.
func (l *literals) get(text string) chain {
	if len(l.byKey) == 0 || len(text) > l.longest || !l.isMarked(hashOf(text)) {
		return 0
	}
	return l.byKey[text]
}

// findStarts calls found for each key that is text or its first words, shortest first, with the rest of the text.
// A chance hit among the marks calls it with the empty chain.
func (l *literals) findStarts(text string, found func(entries chain, rest string)) {
	if len(l.byKey) == 0 {
		return
	}
	var h runningHash
	for end := range min(len(text), l.longest+1) {
		if text[end] == ' ' && l.isMarked(h) {
			found(l.byKey[text[:end]], text[end:])
		}
		h = h.then(text[end])
	}
	if len(text) <= l.longest && l.isMarked(h) {
		found(l.byKey[text], "")
	}
}
