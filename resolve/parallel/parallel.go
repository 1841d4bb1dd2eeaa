// Package parallel shares independent pieces of work among the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns what work makes of each item, in the order of the items.
//
// A worker takes batchSize items at a time, which should be enough to repay waking a thread.
// The caller is one of the workers, so it never waits for a thread that has not begun.
func Map[Item, Result any](items []Item, batchSize int, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	batches := (len(items) + batchSize - 1) / batchSize
	var taken atomic.Int64
	var unfinished sync.WaitGroup
	unfinished.Add(batches)
	takeBatches := func() {
		for {
			start := int(taken.Add(1)-1) * batchSize
			if start >= len(items) {
				return
			}
			for i := start; i < min(start+batchSize, len(items)); i++ {
				results[i] = work(items[i])
			}
			unfinished.Done()
		}
	}
	for range min(runtime.GOMAXPROCS(0), batches) - 1 {
		go takeBatches()
	}
	takeBatches()
	unfinished.Wait()
	return results
}
