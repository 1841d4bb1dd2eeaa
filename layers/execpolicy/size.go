package execpolicy

import (
	"strings"

	"go.starlark.net/starlark"
)

// sizeCheck is a name that no file can spell.
const sizeCheck = "size check"

// checkSize gives its argument back, and counts the time that measuring it takes as steps.
func checkSize(
	thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
) (starlark.Value, error) {
	size := sizeOf(args[0], 0)
	switch value := args[0].(type) {
	case starlark.String: // with %, each named field repeats an argument
		const perField = 1_000
		size += perField * strings.Count(string(value), "%(")
	case *starlark.Builtin:
		if _, isOfText := value.Receiver().(starlark.String); isOfText {
			return withBoundedResult(value), nil
		}
	}
	thread.Steps += uint64(size)
	if size > mostInAValue {
		return nil, errTooMuch
	}
	return args[0], nil
}

// withBoundedResult refuses beforehand what replace, join and format could multiply past the limits.
func withBoundedResult(method *starlark.Builtin) *starlark.Builtin {
	const largestProduct = 1 << 20
	return starlark.NewBuiltin(method.Name(), func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		size := sizeOf(args, 0)
		for _, pair := range named {
			size = sizeOf(pair, size)
		}
		if size*sizeOf(method.Receiver(), 0) > largestProduct {
			return nil, errTooMuch
		}
		result, err := method.CallInternal(thread, args, named)
		if err != nil {
			return nil, err
		}
		return checkSize(thread, nil, starlark.Tuple{result}, nil)
	})
}

// sizeOf adds to size, and stops once that is over the limit.
func sizeOf(value starlark.Value, size int) int {
	size++
	switch value := value.(type) {
	case starlark.String:
		return size + len(value)
	case starlark.Bytes:
		return size + len(value)
	case *starlark.Dict:
		for key, item := range value.Entries() {
			if size > mostInAValue {
				break
			}
			size = sizeOf(item, sizeOf(key, size))
		}
	case starlark.Iterable:
		for item := range starlark.Elements(value) {
			if size > mostInAValue {
				break
			}
			size = sizeOf(item, size)
		}
	}
	return size
}
