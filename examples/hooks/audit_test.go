package hooks_test

import (
	"log/slog"
	"regexp"
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/hooks"
)

// records takes a log's lines from the server's goroutines.
type records chan string

var varying = regexp.MustCompile(`^time=\S+ level=INFO msg=call | duration=\S+\n$`)

func (r records) Write(line []byte) (int, error) {
	r <- varying.ReplaceAllString(string(line), "")
	return len(line), nil
}

func TestAuditLogsEveryCallAndNoArgument(t *testing.T) {
	log := make(records, 100)
	s := serve(t, capability.Chain(hooks.Audit(slog.New(slog.NewTextHandler(log, nil))), hooks.RateLimit(0, 3, 10)))
	s.call("ann", "look", "private")
	s.call("ann", "look", 7)
	s.call("ann", "no_such_tool", "private")
	s.call("ann", "look", "private")
	s.call("guest", "look", "private")
	s.callWithBadToken()

	var got []string
	for len(log) > 0 {
		got = append(got, <-log)
	}
	wantAll(t, got,
		`surface=mcp user=ann name=look outcome=ok`,
		`surface=mcp user=ann name=look outcome=invalid_input`,
		`surface=mcp user=ann name="" outcome=not_found`,
		`surface=mcp user=ann name=look outcome=rate_limited`,
		`surface=mcp user=guest name=look outcome=forbidden`,
		`surface=mcp user="" name="" outcome=unauthorized`)
}
