// Package progress shows on a terminal what a long job is doing.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	quietFor = 2 * time.Second
	interval = 200 * time.Millisecond
	erase    = "\r\x1b[K"
)

// A Line is a status line that appears once a job has taken two seconds. A nil Line shows nothing.
type Line struct {
	mu     sync.Mutex
	status string
	stop   func()
}

// Start begins the wait. Call Stop before writing anything else to the terminal.
func Start(terminal io.Writer, status string) *Line {
	line := &Line{status: status}
	quit := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() { line.paint(terminal, quit) })
	line.stop = sync.OnceFunc(func() {
		close(quit)
		painter.Wait()
	})
	return line
}

func (l *Line) paint(terminal io.Writer, quit <-chan struct{}) {
	start := time.Now()
	for wait := quietFor; ; wait = interval {
		select {
		case <-quit:
			if wait == interval {
				fmt.Fprint(terminal, erase)
			}
			return
		case <-time.After(wait):
			l.mu.Lock()
			status := l.status
			l.mu.Unlock()
			fmt.Fprintf(terminal, "%smcplint: %s (%.0fs)", erase, status, time.Since(start).Seconds())
		}
	}
}

// Counter returns a function that shows how far a stage has come.
func (l *Line) Counter(stage string) func(done, total int) {
	return func(done, total int) {
		if l != nil {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.status = fmt.Sprintf("%s %d/%d", stage, done, total)
		}
	}
}

// Stop erases the line. It may be called more than once.
func (l *Line) Stop() {
	if l != nil {
		l.stop()
	}
}
