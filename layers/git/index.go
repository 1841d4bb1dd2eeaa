package git

import (
	"bufio"
	"encoding/binary"
	"io"
)

// indexHolds scans an index of version 2, 3 or 4; see gitformat-index(5).
// Entries are sorted, so it stops near the top even in a huge repository.
func indexHolds(index *bufio.Reader, hashSize int, want string) bool {
	const statSize, flagsSize, extendedFlag = 40, 2, 0x40
	var header struct{ Magic, Version, Entries uint32 }
	if binary.Read(index, binary.BigEndian, &header) != nil {
		return false
	}
	fixed := make([]byte, statSize+hashSize+flagsSize)
	name := ""
	for range header.Entries {
		_, err := io.ReadFull(index, fixed)
		if err != nil {
			return false
		}
		size, shared := len(fixed), ""
		if fixed[statSize+hashSize]&extendedFlag != 0 {
			skipped, _ := index.Discard(flagsSize)
			size += skipped
		}
		if header.Version == 4 {
			shared = name[:len(name)-min(readOffset(index), len(name))]
		}
		rest, err := index.ReadSlice(0)
		if err != nil {
			return false
		}
		name = shared + string(rest[:len(rest)-1])
		if name >= want {
			return name == want
		}
		if header.Version != 4 {
			_, _ = index.Discard(-(size + len(rest)) & 7) // padding; a short file fails at the next read
		}
	}
	return false
}

// readOffset reads git's variable-length integer.
func readOffset(index *bufio.Reader) (n int) {
	for range 3 {
		b, _ := index.ReadByte()
		n |= int(b & 0x7f)
		if b < 0x80 {
			break
		}
		n = (n + 1) << 7
	}
	return n
}
