package git

import (
	"bufio"
	"encoding/binary"
	"io"
)

// heldByIndex scans an index of version 2, 3 or 4 for some sorted names; see gitformat-index(5).
// Entries are sorted too, so for a hidden file it stops near the top even in a huge repository.
func heldByIndex(index *bufio.Reader, hashSize int, wanted []string) (held []string) {
	const statSize, flagsSize, extendedFlag = 40, 2, 0x40
	var header struct{ Magic, Version, Entries uint32 }
	if binary.Read(index, binary.BigEndian, &header) != nil {
		return held
	}
	fixed := make([]byte, statSize+hashSize+flagsSize)
	name := ""
	for range header.Entries {
		_, err := io.ReadFull(index, fixed)
		if err != nil {
			return held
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
			return held
		}
		name = shared + string(rest[:len(rest)-1])
		for ; len(wanted) > 0 && name >= wanted[0]; wanted = wanted[1:] {
			if name == wanted[0] {
				held = append(held, name)
			}
		}
		if len(wanted) == 0 {
			return held
		}
		if header.Version != 4 {
			_, _ = index.Discard(-(size + len(rest)) & 7) // padding; a short file fails at the next read
		}
	}
	return held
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
