package mcpadapter_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type verifier = func(context.Context, string) (mcpadapter.Claims, error)

const benchResource = "https://things.test/mcp"

// BenchmarkCall makes one call to the adapter and one to the bare SDK in turn, so
// that both meet the same load. It calls the handlers directly, since a socket and
// a client would add the same to both and flatter the ratio. The token lacks a
// scope, which is the adapter's slower path.
func BenchmarkCall(b *testing.B) {
	p := newProvider(b, "", oauthMetadata)
	token := p.token(b, benchResource, object{"scope": "read"})
	jwt := mcpadapter.JWTVerifier(b.Context(), mcpadapter.JWTOptions{Issuer: p.issuer})
	claims, err := jwt(b.Context(), token)
	if err != nil {
		b.Fatal(err)
	}
	free := func(context.Context, string) (mcpadapter.Claims, error) { return claims, nil }

	for _, v := range []struct {
		name   string
		verify verifier
	}{{"jwt", jwt}, {"free", free}} {
		for _, version := range []string{withSession, stateless} {
			b.Run(v.name+"/"+version, func(b *testing.B) {
				compare(b, repeatCall(b, adapter(b, p.issuer, v.verify), version, token), repeatCall(b, bareSDK(v.verify), version, token))
			})
		}
	}
}

func compare(b *testing.B, adapter, bare func()) {
	calls := [2]func(){adapter, bare}
	var took [2][]time.Duration
	for round := 0; b.Loop(); round++ {
		for _, side := range [2]int{round % 2, 1 - round%2} {
			began := time.Now()
			calls[side]()
			took[side] = append(took[side], time.Since(began))
		}
	}
	var median, total, allocs [2]float64
	for side, times := range took {
		slices.Sort(times)
		median[side] = float64(times[len(times)/2])
		for _, d := range times {
			total[side] += float64(d)
		}
		allocs[side] = testing.AllocsPerRun(200, calls[side])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median[1]/1e3, "bare-µs")
	b.ReportMetric(median[0]/median[1], "median-ratio")
	b.ReportMetric(total[0]/total[1], "mean-ratio")
	b.ReportMetric(allocs[0]/allocs[1], "allocs-ratio")
}

func adapter(b *testing.B, issuer string, verify verifier) http.Handler {
	handler, err := mcpadapter.NewHandler(config{
		Resource: benchResource, Issuer: issuer, Verify: verify, Scopes: bothScopes,
		Caller: func(_ context.Context, claims mcpadapter.Claims) (caller, error) {
			return caller{Viewer: claims.Subject, Grant: capability.FromPermissions(read, write)}, nil
		},
	}, newTool("look", readSpec, look), newTool("remove", removeSpec, look))
	if err != nil {
		b.Fatal(err)
	}
	return handler
}

func bareSDK(verify verifier) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "look"}, func(ctx context.Context, req *mcp.CallToolRequest, in thing) (*mcp.CallToolResult, seen, error) {
		out, err := look(ctx, req.Extra.TokenInfo.UserID, in)
		return nil, out, err
	})
	get := func(*http.Request) *mcp.Server { return server }
	handlers := map[bool]http.Handler{
		false: mcp.NewStreamableHTTPHandler(get, nil),
		true:  mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true}),
	}
	return auth.RequireBearerToken(func(ctx context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		claims, err := verify(ctx, token)
		return &auth.TokenInfo{UserID: claims.Subject, Scopes: claims.Scopes, Expiration: claims.Expiry}, err
	}, nil)(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[r.Header.Get("Mcp-Protocol-Version") == stateless].ServeHTTP(w, r)
	}))
}

// repeatCall returns a function that calls look once and checks the answer.
func repeatCall(b *testing.B, handler http.Handler, version, token string) func() {
	header := http.Header{
		"Authorization": {"Bearer " + token}, "Mcp-Protocol-Version": {version},
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	post := func(body string) *httptest.ResponseRecorder {
		req, _ := http.NewRequestWithContext(b.Context(), http.MethodPost, benchResource, strings.NewReader(body))
		req.Header = header
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, req)
		return response
	}
	body := callBody("look")
	if version == stateless {
		header["Mcp-Method"], header["Mcp-Name"] = []string{"tools/call"}, []string{"look"}
		meta := `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}},`
		body = strings.Replace(body, `"name"`, meta+`"name"`, 1)
	} else {
		header.Set("Mcp-Session-Id", post(initialize).Header().Get("Mcp-Session-Id"))
	}
	return func() {
		if got := post(body).Body.String(); !strings.Contains(got, `"viewer":"ann"`) {
			b.Fatal(got)
		}
	}
}
