package session

import (
	"strings"
	"unsafe"

	"github.com/go-faster/jx"
)

// A cursor walks one line of JSON. Nearly all of a transcript is text that permtui has no use for, and the libraries
// check or decode each byte of that. A cursor only looks for where it ends.
type cursor struct {
	rest     string
	isBroken bool // the line is cut short, or is no JSON
}

// peek returns the next character that is no space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.rest != ""; c.rest = c.rest[1:] {
		if c.rest[0] > ' ' {
			return c.rest[0]
		}
	}
	return 0
}

// accept steps over a character, if that is the next.
func (c *cursor) accept(sign byte) bool {
	if c.peek() != sign {
		return false
	}
	c.rest = c.rest[1:]
	return true
}

// acceptValue steps over a string, given as JSON, if that is the next value.
func (c *cursor) acceptValue(quoted string) (isNext bool) {
	if strings.HasPrefix(quoted, `"`) {
		c.rest, isNext = strings.CutPrefix(c.rest, quoted)
	}
	return isNext
}

func (c *cursor) fail() { *c = cursor{isBroken: true} }

// enter steps into an object or array that has something in it. It passes over any other value, such as a later
// release may write.
func (c *cursor) enter(opening, closing byte) bool {
	if !c.accept(opening) {
		c.value()
		return false
	}
	return !c.accept(closing)
}

// hasMore steps to the next member or item, or else out of the object or array.
func (c *cursor) hasMore(closing byte) bool {
	if c.accept(',') {
		return true
	}
	if !c.accept(closing) {
		c.fail()
	}
	return false
}

// members yields the keys of an object, as they are written. The loop's body must step over each one's value.
func (c *cursor) members(yield func(key string) bool) {
	for more := c.enter('{', '}'); more; more = c.hasMore('}') {
		if c.peek() != '"' {
			c.fail()
			return
		}
		length := stringLength(c.rest)
		key := c.rest[:length]
		if c.rest = c.rest[length:]; !c.accept(':') {
			c.fail()
			return
		}
		yield(key[1 : length-1])
	}
}

// items yields once for each item of an array. The loop's body must step over it.
func (c *cursor) items(yield func() bool) {
	for more := c.enter('[', ']'); more; more = c.hasMore(']') {
		yield()
	}
}

// text steps over a value, and returns it if it is a string.
func (c *cursor) text() string {
	value := c.value()
	switch {
	case len(value) < 2 || value[0] != '"':
		return ""
	case strings.IndexByte(value, '\\') >= 0:
		return string(appendText(nil, value))
	}
	return value[1 : len(value)-1]
}

// appendText decodes a JSON string. It adds nothing for any other value.
func appendText(to []byte, value string) []byte {
	var decoder jx.Decoder
	decoder.ResetBytes(bytesOf(value))
	to, _ = decoder.StrAppend(to) // it returns what it was given on an error
	return to
}

// bytesOf makes no copy, so the bytes must not be changed.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// value steps over a value of any type, and returns it as JSON.
func (c *cursor) value() string {
	var length int
	switch c.peek() {
	case '"':
		length = stringLength(c.rest)
	case '{', '[':
		length = containerLength(c.rest)
	default:
		length = strings.IndexFunc(c.rest, endsLiteral)
	}
	if length <= 0 {
		c.fail()
		return ""
	}
	value := c.rest[:length]
	c.rest = c.rest[length:]
	return value
}

// endsLiteral finds what follows a number, true, false or null.
func endsLiteral(c rune) bool { return c == ',' || c == ']' || c == '}' || c <= ' ' }
