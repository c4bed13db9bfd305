package serve_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"connectrpc.com/connect"
	"github.com/golang-jwt/jwt/v5"
	"github.com/google/jsonschema-go/jsonschema"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/apipb"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/grpcadapter"
	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/restadapter"
)

// A bench has what an adapter and its hand-written rival share: the verifier, the use-case, and the schemas of its input and output.
type bench struct {
	token         string
	verify        func(context.Context, string) (capability.Claims, error)
	save          capability.Capability[string, thing, seen]
	input, output *jsonschema.Resolved
}

func save(_ context.Context, viewer string, in thing) (seen, error) { return seen{viewer, in.ID}, nil }

func benchCaller(_ context.Context, claims capability.Claims) (caller, error) {
	return caller{Viewer: claims.Subject, Grant: capability.FromPermissions(read, write)}, nil
}

// newBench signs with RS256, the cheapest to verify, which hides the least of an adapter's cost.
func newBench(b *testing.B) *bench {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		b.Fatal(err)
	}
	keys := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"keys":[{"kty":"RSA","e":"AQAB","n":%q}]}`, base64.RawURLEncoding.EncodeToString(key.N.Bytes()))
	}))
	b.Cleanup(keys.Close)
	claims := jwt.MapClaims{"iss": issuer, "sub": "ann", "aud": resource, "scope": "write", "exp": time.Now().Add(time.Hour).Unix()}
	token, err := jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key)
	if err != nil {
		b.Fatal(err)
	}
	c := capability.Implement(capability.DefineContract[thing, seen]("save", writeSpec), save)
	op := serve.NewOperation(c.Contract(), c.Run)
	return &bench{token, serve.JWTVerifier(b.Context(), serve.JWTOptions{Issuer: issuer, JWKSURL: keys.URL}), c, op.Input.Resolved, op.Output.Resolved}
}

func (s *bench) user(ctx context.Context, header http.Header) (string, error) {
	claims, err := s.verify(ctx, strings.TrimPrefix(header.Get("Authorization"), "Bearer "))
	if err == nil && (!slices.Contains(claims.Audience, resource) || !slices.Contains(claims.Scopes, "write")) {
		err = errors.New("the token is not for this")
	}
	return claims.Subject, err
}

func (s *bench) run(ctx context.Context, user string, arguments map[string]any) (seen, error) {
	if err := s.input.Validate(arguments); err != nil {
		return seen{}, err
	}
	color, _ := arguments["color"].(string)
	out, err := save(ctx, user, thing{ID: arguments["id"].(string), Color: color})
	if err != nil {
		return out, err
	}
	return out, s.output.Validate(map[string]any{"viewer": out.Viewer, "id": out.ID})
}

// BenchmarkREST compares the adapter with a handler that decodes its body once, and validates maps that it fills by hand.
func BenchmarkREST(b *testing.B) {
	s := newBench(b)
	adapter, err := restadapter.NewHandler(
		restadapter.Config[string]{Name: "things", Version: "1.0.0", Resource: resource, Issuer: issuer, Verify: s.verify, Caller: benchCaller, Scopes: bothScopes},
		restadapter.ToRoute(s.save.Contract(), restadapter.Options{Method: http.MethodPut, Path: "/things/{id}"}, s.save.Run))
	if err != nil {
		b.Fatal(err)
	}
	bare := http.NewServeMux()
	bare.HandleFunc("PUT /api/things/{id}", func(w http.ResponseWriter, r *http.Request) {
		user, err := s.user(r.Context(), r.Header)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnauthorized)
			return
		}
		arguments := map[string]any{}
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, serve.DefaultMaxBodyBytes)).Decode(&arguments); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		arguments["id"] = r.PathValue("id")
		out, err := s.run(r.Context(), user, arguments)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out)
	})
	repeat := func(handler http.Handler) func() {
		return s.repeatCall(b, handler, http.MethodPut, "/api/things/1", "application/json", []byte(`{"color":"red"}`))
	}
	compare(b, repeat(adapter), repeat(bare))
}

// BenchmarkGRPC compares the adapter with a Connect handler whose messages come from protoc-gen-go. It borrows
// google.protobuf.Mixin for both the request and the response, since that has two strings as they do.
func BenchmarkGRPC(b *testing.B) {
	const procedure = "/things.v1.ThingsService/Save"
	s := newBench(b)
	adapter, err := grpcadapter.NewHandler(
		grpcadapter.Config[string]{Name: "things", Version: "1.0.0", Resource: resource, Issuer: issuer, Verify: s.verify, Caller: benchCaller, Scopes: bothScopes},
		grpcadapter.ToMethod(s.save.Contract(), grpcadapter.Options{}, s.save.Run))
	if err != nil {
		b.Fatal(err)
	}
	bare := http.NewServeMux()
	bare.Handle(procedure, connect.NewUnaryHandler(procedure, func(ctx context.Context, request *connect.Request[apipb.Mixin]) (*connect.Response[apipb.Mixin], error) {
		user, err := s.user(ctx, request.Header())
		if err != nil {
			return nil, connect.NewError(connect.CodeUnauthenticated, err)
		}
		out, err := s.run(ctx, user, map[string]any{"id": request.Msg.GetName(), "color": request.Msg.GetRoot()})
		if err != nil {
			return nil, connect.NewError(connect.CodeInvalidArgument, err)
		}
		return connect.NewResponse(&apipb.Mixin{Name: out.Viewer, Root: out.ID}), nil
	}, connect.WithReadMaxBytes(serve.DefaultMaxBodyBytes)))
	repeat := func(handler http.Handler, message []byte) func() {
		framed := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...)
		return s.repeatCall(b, handler, http.MethodPost, procedure, "application/grpc", framed)
	}
	derived, _ := stringCodec{}.Marshal(&fields{"id": "1", "color": "red"})
	generated, _ := proto.Marshal(&apipb.Mixin{Name: "1", Root: "red"})
	compare(b, repeat(adapter, derived), repeat(bare, generated))
}

// repeatCall calls the handler directly, since a socket and a client would add the same to both sides and flatter the ratio.
func (s *bench) repeatCall(b *testing.B, handler http.Handler, method, path, mediaType string, body []byte) func() {
	template := httptest.NewRequestWithContext(b.Context(), method, "https://things.test"+path, bytes.NewReader(body))
	template.ProtoMajor, template.ProtoMinor = 2, 0
	template.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {mediaType}}
	call := func() {
		request, response := *template, httptest.NewRecorder()
		request.Body = io.NopCloser(bytes.NewReader(body))
		handler.ServeHTTP(response, &request)
		if response.Code != http.StatusOK || !bytes.Contains(response.Body.Bytes(), []byte("ann")) {
			b.Fatal(response.Code, response.Header(), response.Body)
		}
	}
	call() // fetches the keys
	return call
}

// compare makes one call to each side in turn, so that both meet the same load.
func compare(b *testing.B, adapter, bare func()) {
	calls := [2]func(){adapter, bare}
	var took [2][]time.Duration
	var total [2]time.Duration
	for round := 0; b.Loop(); round++ {
		for _, side := range [2]int{round % 2, 1 - round%2} {
			began := time.Now()
			calls[side]()
			elapsed := time.Since(began)
			took[side], total[side] = append(took[side], elapsed), total[side]+elapsed
		}
	}
	median := func(side int) float64 { return float64(slices.Sorted(slices.Values(took[side]))[len(took[side])/2]) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(1)/1e3, "bare-µs")
	b.ReportMetric(median(0)/median(1), "median-ratio")
	b.ReportMetric(float64(total[0])/float64(total[1]), "mean-ratio")
	b.ReportMetric(testing.AllocsPerRun(200, adapter)/testing.AllocsPerRun(200, bare), "allocs-ratio")
}
