package rule

import (
	"bytes"
	"slices"
	"strings"
)

// An Index finds the keys that match a text without visiting the others.
//
// Keys without a wildcard, as most are, lie in a table. The others make a radix tree in which * is an edge of its own,
// so keys that share a long start, or that begin with a wildcard, cost no more than any others.
type Index[T any] struct {
	entries  []entry[T]
	literals literals

	nodes []node // the root comes first
	// A node's edges are a run of these two, which spares it allocations of its own.
	initials []byte // the first byte of each child's label
	children []int32
}

type node struct {
	label       string
	edge, edges int32 // where its run starts, and how long it is
	star        int32 // the child behind a wildcard; 0 for none
	entries     chain // of the key that ends here
}

// A chain is the entries of one key, newest first. It is 1 + the place of the newest, and 0 where there is none.
type chain int32

type entry[T any] struct {
	value   T
	older   chain
	openEnd bool // more words may follow the key
}

// Grow makes room for the keys of an empty index, of which so many hold a wildcard.
func (x *Index[T]) Grow(keys, wildcards int) {
	x.entries = make([]entry[T], 0, keys)
	if keys > wildcards {
		x.literals.reserve(keys - wildcards)
	}
	const nodesPerKey = 5 // as for src/*.go*: a fork, two literals and two wildcards
	nodes := nodesPerKey * wildcards
	x.nodes = make([]node, 0, nodes)
	x.initials = make([]byte, 0, 2*nodes)
	x.children = make([]int32, 0, 2*nodes)
}

// An Extent says how much of a text a key must match.
type Extent uint8

// The extents.
const (
	Whole      Extent = iota
	FirstWords        // more words may follow
)

// Add stores value under key. If same accepts the value last stored under an equal key,
// Add stores nothing, which keeps a pile of duplicates from slowing Find.
func (x *Index[T]) Add(key string, extent Extent, value T, same func(T) bool) {
	next := entry[T]{value: value, openEnd: extent == FirstWords}
	if strings.Contains(key, "*") {
		at := x.nodeFor(key)
		n := &x.nodes[at]
		n.entries = x.prepend(next, n.entries, same)
		return
	}
	x.literals.set(key, x.prepend(next, x.literals.get(key), same))
}

// nodeFor returns the node at which a key ends, making it if need be.
func (x *Index[T]) nodeFor(key string) int32 {
	if len(x.nodes) == 0 {
		x.nodes = append(x.nodes, node{})
	}
	at := int32(0)
	for more := true; more; {
		var literal string
		literal, key, more = strings.Cut(key, "*")
		at = x.descend(at, literal)
		if more {
			key = strings.TrimLeft(key, "*")
			if x.nodes[at].star == 0 {
				star := x.newNode("")
				x.nodes[at].star = star
			}
			at = x.nodes[at].star
		}
	}
	return at
}

// prepend puts next before the entries of its key, unless same accepts the last one of its extent.
func (x *Index[T]) prepend(next entry[T], newest chain, same func(T) bool) chain {
	for e := newest; e != 0; e = x.entries[e-1].older {
		if last := x.entries[e-1]; last.openEnd == next.openEnd {
			if same(last.value) {
				return newest
			}
			break
		}
	}
	next.older = newest
	x.entries = append(x.entries, next)
	return chain(len(x.entries))
}

func (x *Index[T]) newNode(label string) int32 {
	x.nodes = append(x.nodes, node{label: label})
	return int32(len(x.nodes) - 1)
}

func (x *Index[T]) adopt(parent, child int32) {
	n := &x.nodes[parent]
	// Runs have room for a power of two. A full one moves to the end, with twice the room.
	if n.edges&(n.edges-1) == 0 {
		old := n.edge
		end := len(x.children)
		room := int(max(2*n.edges, 1))
		x.initials = append(x.initials, make([]byte, room)...)
		x.children = append(x.children, make([]int32, room)...)
		copy(x.initials[end:], x.initials[old:old+n.edges])
		copy(x.children[end:], x.children[old:old+n.edges])
		n.edge = int32(end)
	}
	x.initials[n.edge+n.edges], x.children[n.edge+n.edges] = x.nodes[child].label[0], child
	n.edges++
}

// slot is the place in children of n's edge that starts with initial, or -1.
func (x *Index[T]) slot(n *node, initial byte) int {
	if n.edges == 1 && x.initials[n.edge] == initial {
		return int(n.edge)
	}
	if n.edges > 1 {
		if at := bytes.IndexByte(x.initials[n.edge:n.edge+n.edges], initial); at >= 0 {
			return int(n.edge) + at
		}
	}
	return -1
}

// descend returns the node for literal below at, making it if need be.
func (x *Index[T]) descend(at int32, literal string) int32 {
	for literal != "" {
		slot := x.slot(&x.nodes[at], literal[0])
		if slot < 0 {
			leaf := x.newNode(literal)
			x.adopt(at, leaf)
			return leaf
		}
		child := x.children[slot]
		label := x.nodes[child].label
		shared := len(label)
		if !strings.HasPrefix(literal, label) {
			for shared = 1; shared < len(literal) && literal[shared] == label[shared]; {
				shared++
			}
			fork := x.newNode(label[:shared])
			x.nodes[child].label = label[shared:]
			x.children[slot] = fork
			x.adopt(fork, child)
			child = fork
		}
		at, literal = child, literal[shared:]
	}
	return at
}

// FindLiteral calls found for every value whose key is text itself, which must hold no wildcard.
func (x *Index[T]) FindLiteral(text string, found func(T)) { x.offer(x.literals.get(text), "", found) }

// offer calls found for the entries of one key that may be followed by rest.
func (x *Index[T]) offer(newest chain, rest string, found func(T)) {
	if rest != "" && rest[0] != ' ' {
		return
	}
	for e := newest; e != 0; e = x.entries[e-1].older {
		if rest == "" || x.entries[e-1].openEnd {
			found(x.entries[e-1].value)
		}
	}
}

// step follows the edge of n that text starts with, and returns the text after its label. child is nil if none does.
func (x *Index[T]) step(n *node, text string) (child *node, rest string) {
	slot := x.slot(n, text[0])
	if slot < 0 {
		return nil, ""
	}
	child = &x.nodes[x.children[slot]]
	// The slot has matched the first byte, which is the whole of most labels near the top.
	if len(child.label) > 1 && !strings.HasPrefix(text, child.label) {
		return nil, ""
	}
	return child, text[len(child.label):]
}

// An opening is a wildcard that a search has reached, and the text that was left there.
type opening struct {
	star int32
	rest string
}

// Find calls found for every value whose key matches text, possibly more than
// once. A * in text matches only a wildcard, so Find also lists the keys that cover a key.
func (x *Index[T]) Find(text string, found func(T)) {
	x.literals.findStarts(text, func(newest chain, rest string) { x.offer(newest, rest, found) })
	if len(x.nodes) > 0 {
		x.findInTree(text, found)
	}
}

func (x *Index[T]) findInTree(text string, found func(T)) {
	var buffer [8]opening
	open := x.walk(&x.nodes[0], text, buffer[:0], found)
	// A wildcard need only be entered at the earliest place that reaches it:
	// from there it spans every later one. So the search never backtracks.
	for i := 0; i < len(open); i++ {
		star, rest := &x.nodes[open[i].star], open[i].rest
		if star.edges > 0 {
			mayFollow := x.initialsOf(star)
			for at := range len(rest) {
				if mayFollow.mayHold(rest[at]) {
					open = x.walk(star, rest[at:], open, found)
				}
			}
		}
		open = x.walk(star, "", open, found) // the wildcard takes all that is left
	}
}

// walk follows rest from n as far as it leads without a wildcard. It adds the wildcards that it passes to open.
func (x *Index[T]) walk(n *node, rest string, open []opening, found func(T)) []opening {
	for n != nil {
		if n.entries != 0 {
			x.offer(n.entries, rest, found)
		}
		if n.star != 0 && !slices.ContainsFunc(open, func(o opening) bool { return o.star == n.star }) {
			open = append(open, opening{n.star, rest})
		}
		if rest == "" {
			break
		}
		n, rest = x.step(n, rest)
	}
	return open
}

// A byteFilter is a rough set of bytes: it may hold more than were put in, but never fewer.
type byteFilter uint64

func filterOf(b byte) byteFilter { return 1 << (b % 64) }

func (f byteFilter) mayHold(b byte) bool { return f&filterOf(b) != 0 }

// initialsOf returns the bytes with which n's edges start.
func (x *Index[T]) initialsOf(n *node) (filter byteFilter) {
	for _, initial := range x.initials[n.edge : n.edge+n.edges] {
		filter |= filterOf(initial)
	}
	return filter
}
