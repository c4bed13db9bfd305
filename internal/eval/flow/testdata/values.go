// Package cases has one exported function for each thing that the evaluator must get right.
package cases

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/flow/probe"
)

func send(method string) string {
	if method == "DELETE" {
		probe.Never()
	}
	return strings.ToLower(method)
}

func ConstantArgumentsRuleOutBranches() {
	probe.Is(send("GET"), `"get"`)
	method := "PUT"
	if probe.Maybe() {
		method = "POST"
	}
	probe.Is(send(method), `{"put" | "post"}`)
}

func EarlierTestsDecideLaterOnes() {
	switch action := probe.Text(); action {
	case "list":
		send(action)
		if action != "list" {
			probe.Never()
		}
		probe.Is(action, "Text()")
	}
}

type request struct {
	method string
	inner  struct{ n int }
}

func StructsAreCopied() {
	a := request{method: "GET"}
	a.inner.n = 1
	b := a
	a.method, b.inner.n = "PUT", 2
	probe.Is(b.method, `"GET"`)
	probe.Is(a.inner.n, "1")
	probe.Is(b.inner.n, "2")
}

func OneBranchDoesNotSeeTheOthersStores() {
	r := &request{method: "GET"}
	if probe.Maybe() {
		r.method = "PUT"
	} else {
		probe.Is(r.method, `"GET"`)
	}
	probe.Is(r.method, `{"PUT" | "GET"}`)
}

func build() (*request, error) {
	r := new(request)
	if probe.Maybe() {
		return nil, errors.New("failed")
	}
	r.method = "GET"
	return r, nil
}

func FailuresDoNotBlurResults() {
	if r, err := build(); err == nil {
		probe.Is(r.method, `"GET"`)
	}
}

func TextIsATemplate() {
	var b strings.Builder
	b.WriteString("DELETE FROM ")
	fmt.Fprintf(&b, "%s WHERE id = %d", probe.Text(), 7)
	probe.Is(fmt.Sprintf("%[2]s/%[1]s 100%%", "a", "b"), `"b/a 100%"`)
	probe.Is(b.String(), `~"DELETE FROM " + Text() + " WHERE id = 7"`)
}

func SettingsKeepTheirDefaults() {
	probe.Is(*flag.String("addr", ":80", ""), `$addr:":80"`)
	probe.Is(cmp.Or(os.Getenv("HOST"), "localhost"), `{$HOST:"" | "localhost"}`)
	config := struct{ Port, secret string }{"80", "kept"}
	_ = json.Unmarshal(nil, &config)
	probe.Is(config.Port, `$Port:"80"`)
	probe.Is(config.secret, `"kept"`)
}

func MapsAndListsAnswerQuestions() {
	verbs := map[string]string{"list": "GET", "remove": "DELETE"}
	probe.Is(verbs["list"], `"GET"`)
	probe.Is(verbs[probe.Text()], `{"GET" | "DELETE" | nil}`)
	delete(verbs, "remove")
	if _, ok := verbs["remove"]; ok || slices.Contains([]string{"a", "b"}, "c") {
		probe.Never()
	}
}

type key struct{}

func ContextsCarryValues() {
	ctx := context.WithValue(context.Background(), key{}, "alice")
	probe.Is(ctx.Value(key{}).(string), `"alice"`)
}

func ElementOfALongArrayMayBeAny() {
	names := func() [40]string { return [40]string{39: "last"} }
	if names()[len(probe.Text())] == "last" {
		probe.Is(1, "1")
	}
}
