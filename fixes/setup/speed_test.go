package setup_test

import (
	"testing"

	"permtui/fixes/setup"
	. "permtui/layers/layerstest"
)

func BenchmarkCompare(b *testing.B) {
	w := With(b, node)
	for b.Loop() {
		plannerOf(w).Compare(setup.Request{}, setup.Daily...)
	}
}
