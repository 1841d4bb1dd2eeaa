package session

import (
	"iter"
	"sync"
	"sync/atomic"
)

// Progress lets another goroutine watch long work.
type Progress struct{ Done, Total atomic.Int64 }

// Share hands out the numbers below total among some workers, counts those that are done, and waits for them all.
func (p *Progress) Share(total, workers int, work func(turns iter.Seq[int])) {
	p.Total.Store(int64(total))
	var taken atomic.Int64
	turns := func(yield func(int) bool) {
		for {
			next := int(taken.Add(1)) - 1
			if next >= total || !yield(next) {
				return
			}
			p.Done.Add(1)
		}
	}
	var running sync.WaitGroup
	for range workers {
		running.Go(func() { work(turns) })
	}
	running.Wait()
}
