package app

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a listener in memory, so that a test's clock can be a fake one.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error {
	close(p)
	return nil
}

func (pipes) Addr() net.Addr { return new(net.TCPAddr) }

func TestAStalledBodyIsCutOffAndASlowAnswerIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		listener, stopped := make(pipes), make(chan error)
		go func() {
			stopped <- Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if _, err := io.ReadAll(r.Body); err == nil {
					time.Sleep(4 * time.Minute) // as for an approval
					fmt.Fprint(w, "done: ", r.Context().Err())
				}
			}))
		}()
		send := func(body string) (answer string, took time.Duration) {
			near, far := net.Pipe()
			defer near.Close()
			listener <- far
			began := time.Now()
			fmt.Fprint(near, "POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 2\r\n\r\n"+body)
			all, _ := io.ReadAll(near)
			return string(all), time.Since(began)
		}
		if _, took := send("a"); took > time.Minute {
			t.Errorf("a stalled request stayed open for %v", took)
		}
		if answer, _ := send("ab"); !strings.Contains(answer, "done: <nil>") {
			t.Errorf("a slow answer was cut off: %s", answer)
		}
		if stop(); <-stopped != nil {
			t.Error("it did not stop cleanly")
		}
	})
}
