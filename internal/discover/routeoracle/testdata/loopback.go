// Package loopback keeps a case's listeners off every other interface, and off fixed ports.
package loopback

import (
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

var listens atomic.Bool

// For returns a free address on loopback to use in place of another, and announces it.
func For(address string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	listener.Close()
	listens.Store(true)
	fmt.Printf("listening\t%s\t%s\n", address, listener.Addr())
	return listener.Addr().String()
}

// Peer returns a peer's address as if the test, which calls over loopback, were on another machine.
func Peer(address string) string { return strings.Replace(address, "127.0.0.1:", "192.0.2.1:", 1) }

// Run runs a case's main function until the test closes the input, or until it has returned and nothing listens.
func Run(main func()) {
	go func() {
		main()
		// A goroutine that it has started may be about to listen.
		if time.Sleep(time.Second); !listens.Load() {
			os.Exit(0)
		}
	}()
	io.Copy(io.Discard, os.Stdin)
}
