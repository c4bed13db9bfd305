package verify

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// grace is how long a server gets to exit at each step: closed input, SIGTERM, kill.
const grace = 2 * time.Second

// ListCommand starts a server, reads its listing over stdio, and stops it.
func ListCommand(ctx context.Context, argv []string) (*Listing, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(strings.ToUpper(entry), TokenVariable+"=") })
	stderr := new(tail)
	cmd.Stderr, cmd.WaitDelay = stderr, grace
	defer stopWithChildren(cmd)()

	listing, err := list(ctx, &mcp.CommandTransport{Command: cmd, TerminateDuration: grace})
	if last := stderr.lines(); err != nil && last != "" {
		err = fmt.Errorf("%w; the server's last words: %s", err, last)
	}
	return listing, err
}

// A tail keeps the end of what a process writes.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const size = 2048
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, p...); len(t.data) > size {
		// Cut at a line's end, since half a credential is not recognised as one.
		_, t.data, _ = bytes.Cut(t.data[len(t.data)-size:], []byte("\n"))
	}
	return len(p), nil
}

func (t *tail) lines() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.FieldsFunc(string(t.data), func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.Join(lines[max(0, len(lines)-5):], " | ")
}
