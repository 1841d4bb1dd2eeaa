package history

import (
	"testing"

	"permtui/resolve/reach"
)

func TestJoinedEventsHaveAllTheFactsOfTheLatest(t *testing.T) {
	t.Parallel()
	at := func(time int64, name string) *Unasked {
		return &Unasked{Event: Event{Use: Use{Count: 1, Last: time}}, Hits: []reach.Hit{{Name: name}}}
	}
	joined := join(join(join(nil, at(1, reach.Secrets)), at(3, reach.Push)), at(2, reach.Publish))
	if joined.Use != (Use{Count: 3, Last: 3}) || joined.Hits[0].Name != reach.Push {
		t.Errorf("got %v with %v", joined.Use, joined.Hits)
	}
}
