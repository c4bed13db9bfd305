//go:build drivers

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	appDir    = "../examples/trips"
	allScopes = "trips:read trips:write"
	patience  = 30 * time.Second // for any one step
)

type object = map[string]any

var binDir string

// Each program is built when a test first needs it.
var (
	tripsDev    = built(appDir, "./cmd/trips-dev")
	mcplint     = built("..", "./cmd/mcplint")
	grpcurl     = built(".", "github.com/fullstorydev/grpcurl/cmd/grpcurl")
	oapiCodegen = built(".", "github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen")
)

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	defer closeBrowsers()
	m.Run()
}

func built(dir, pkg string) func(*testing.T) string {
	build := sync.OnceValues(func() ([]byte, error) {
		return exec.Command("go", "build", "-C", dir, "-buildvcs=false", "-o", binDir, pkg).CombinedOutput()
	})
	return func(t *testing.T) string {
		t.Helper()
		if output, err := build(); err != nil {
			t.Fatalf("building %s: %v\n%s", pkg, err, output)
		}
		return filepath.Join(binDir, filepath.Base(pkg))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// run returns what a program prints, and its exit code. The token is in $MCPLINT_TOKEN.
func run(t *testing.T, token, program string, args ...string) (string, int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 4*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), "MCPLINT_TOKEN="+token)
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		check(t, err)
	}
	return string(output), cmd.ProcessState.ExitCode()
}

var client = &http.Client{Timeout: patience}

// read returns a function that takes what a request returns, and gives the body of a success.
func read(t *testing.T) func(*http.Response, error) string {
	return func(response *http.Response, err error) string {
		t.Helper()
		check(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatalf("%s: %s, %v\n%s", response.Request.URL, response.Status, err, body)
		}
		return string(body)
	}
}

// An app is a running trips-dev, with a database of its own.
type app struct{ base, issuer string }

func startApp(t *testing.T) app {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), tripsDev(t), "-port=0", "-provider-port=0", "-db", filepath.Join(t.TempDir(), "trips.db"))
	var log bytes.Buffer
	cmd.Stderr = &log
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's end has killed it
		if t.Failed() {
			t.Logf("trips-dev logged:\n%s", &log)
		}
	})
	var a app
	_, err = fmt.Fscanf(bufio.NewReader(stdout), "Web page: %s", &a.base)
	check(t, err)
	a.issuer = decode[struct {
		Issuers []string `json:"authorization_servers"`
	}](t, fetch(t, a.base+"/.well-known/oauth-protected-resource/api")).Issuers[0]
	return a
}

func fetch(t *testing.T, address string) string {
	t.Helper()
	return read(t)(client.Get(address)) //nolint:bodyclose // read does
}

// An actor is who makes a call.
type actor struct {
	user     string
	readOnly bool // may not write
	lapsed   bool // has a token or session that is no good
}

var alice, bob = actor{user: "alice"}, actor{user: "bob"}

func (a app) token(t *testing.T, who actor, path string) string {
	t.Helper()
	if who.lapsed {
		return "lapsed"
	}
	form := url.Values{"user": {who.user}, "resource": {a.base + path}, "scope": {allScopes}}
	if who.readOnly {
		form.Set("scope", "trips:read")
	}
	return read(t)(client.PostForm(a.issuer+"/dev-token", form)) //nolint:bodyclose // read does
}

// create posts a record of alice's, and returns its id.
func (a app) create(t *testing.T, path string, fields object) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, a.base+"/api"+path, strings.NewReader(encode(t, fields)))
	check(t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + a.token(t, alice, "/api")}, "Content-Type": {"application/json"}}
	return decode[struct{ ID string }](t, read(t)(client.Do(request))).ID //nolint:bodyclose // read does
}

// lisbon makes a trip of alice's with one item, a night train.
func (a app) lisbon(t *testing.T) (trip, item string) {
	t.Helper()
	trip = a.create(t, "/trips", object{"title": "Lisbon"})
	return trip, a.create(t, "/trips/"+trip+"/items",
		object{"kind": "travel", "title": "Night train", "place": "Oriente", "cost": "120", "currency": "EUR"})
}
