// What gRPC shares with REST and WebMCP is tested for all three in internal/serve.
package grpcadapter_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"connectrpc.com/connect"
	"connectrpc.com/grpcreflect"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/grpcadapter"
)

const service = "things.v2.ThingsService"

type (
	method = grpcadapter.Method[string]

	row struct {
		Cells []int `json:"cells"`
	}
	everything struct {
		Text  *string            `json:"text,omitempty"`
		Count *int64             `json:"count,omitempty"`
		Done  *bool              `json:"done,omitempty"`
		Big   uint64             `json:"big,omitempty"`
		Small int8               `json:"small,omitempty"`
		Stars int                `json:"stars,omitempty" minimum:"1" maximum:"5"`
		Ratio float64            `json:"ratio,omitempty"`
		When  time.Time          `json:"when,omitzero"`
		Tags  []string           `json:"tags,omitempty" maxItems:"2"`
		Rows  []row              `json:"rows,omitempty"`
		Sizes map[string]uint64  `json:"sizes,omitempty"`
		Named map[string]row     `json:"named-rows,omitempty"`
		Blobs [][]byte           `json:"blobs,omitempty"`
		File  *capability.File   `json:"file,omitempty"`
		Any   any                `json:"any,omitempty"`
		Extra map[string]any     `json:"extra,omitempty"`
		Login *struct{ On bool } `json:"2fa,omitempty"`
	}
	required struct {
		Count int            `json:"count"`
		Note  *string        `json:"note"`
		Row   *row           `json:"row"`
		Tags  []string       `json:"tags"`
		Sizes map[string]int `json:"sizes"`
	}
	one[T any] struct {
		Field T `json:"field"`
	}
)

var config = grpcadapter.Config[string]{
	Name: "things", Version: "2.1.0", Resource: "https://things.test/grpc", NoIssuer: true, MaxBodyBytes: 1000,
	Verify: func(_ context.Context, token string) (capability.Claims, error) {
		return capability.Claims{Subject: token}, nil
	},
	Caller: func(context.Context, capability.Claims) (capability.Caller[string], error) {
		return capability.Caller[string]{Grant: capability.FromPermissions()}, nil
	},
}

func newMethod[In, Out any](name string, f func(In) Out) method {
	spec := capability.Spec{Description: "About " + name + ",\nat 100%.", Permission: capability.Public, ReadOnly: name == "get_row"}
	return grpcadapter.ToMethod(capability.DefineContract[In, Out](name, spec), grpcadapter.Options{},
		func(_ context.Context, _ capability.Caller[string], in In) (Out, error) { return f(in), nil })
}

func echo[T any](in T) T { return in }

func returns[T any](name string, out T) method {
	return newMethod(name, func(struct{}) T { return out })
}

func start(t *testing.T, methods ...method) *httptest.Server {
	handler, err := grpcadapter.NewHandler(config, methods...)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	for _, pattern := range grpcadapter.PublicPaths(config.Name, config.Version, "/grpc") {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewUnstartedServer(mux)
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func reflection(t *testing.T, server *httptest.Server, header http.Header) *grpcreflect.ClientStream {
	stream := grpcreflect.NewClient(server.Client(), server.URL, connect.WithGRPC()).NewStream(t.Context(), grpcreflect.WithRequestHeaders(header))
	t.Cleanup(func() { _, _ = stream.Close() })
	return stream
}

// describe learns the methods as any client would.
func describe(t *testing.T, server *httptest.Server) protoreflect.MethodDescriptors {
	protos, err := reflection(t, server, http.Header{"Authorization": {"Bearer ann"}}).FileContainingSymbol(service)
	if err != nil {
		t.Fatal(err)
	}
	files, err := protodesc.NewFiles(&descriptorpb.FileDescriptorSet{File: protos})
	if err != nil {
		t.Fatal(err)
	}
	found, err := files.FindDescriptorByName(service)
	if err != nil {
		t.Fatal(err)
	}
	return found.(protoreflect.ServiceDescriptor).Methods()
}

func parse(t *testing.T, described protoreflect.MessageDescriptor, text string) *dynamicpb.Message {
	message := dynamicpb.NewMessage(described)
	if err := protojson.Unmarshal([]byte(text), message); err != nil {
		t.Fatal(err)
	}
	return message
}

func call(t *testing.T, server *httptest.Server, m protoreflect.MethodDescriptor, in string, opts ...connect.ClientOption) (*dynamicpb.Message, error) {
	client := connect.NewClient[dynamicpb.Message, dynamicpb.Message](server.Client(), server.URL+"/"+service+"/"+string(m.Name()),
		connect.WithClientOptions(opts...), connect.WithResponseInitializer(func(_ connect.Spec, response any) error {
			*response.(*dynamicpb.Message) = *dynamicpb.NewMessage(m.Output())
			return nil
		}))
	request := connect.NewRequest(parse(t, m.Input(), in))
	request.Header().Set("Authorization", "Bearer ann")
	response, err := client.CallUnary(t.Context(), request)
	if err != nil {
		return nil, err
	}
	return response.Msg, nil
}

func TestMessages(t *testing.T) {
	server := start(t, newMethod("echo", echo[everything]), newMethod("required", echo[required]),
		returns("list", []int{0, -1}), returns("nothing", struct{}{}), returns("null", one[any]{}), returns("no_bytes", one[[][]byte]{[][]byte{nil, {1}}}),
		returns("file", capability.File{Name: "a", MediaType: "image/png", Data: []byte{0, 255}}), returns("nil", (*row)(nil)))
	methods := describe(t, server)
	const same = ""
	for _, c := range []struct{ method, in, out, code string }{
		{"Echo", `{}`, same, ""},
		{"Echo", `{"text":"","count":0,"done":false}`, same, ""},
		{"Echo", `{"count":"-9223372036854775808","big":"18446744073709551615","small":-128}`, same, ""},
		{"Echo", `{"count":"9223372036854775807","ratio":-1.5e300,"done":true,"text":"é<\u0000"}`, same, ""},
		{"Echo", `{"when":"2027-01-02T03:04:05Z","tags":["","a"],"2fa":{"On":false}}`, same, ""},
		{"Echo", `{"rows":[{"cells":[0,"9007199254740993"]},{}]}`, same, ""},
		{"Echo", `{"sizes":{"":0,"a":"18446744073709551615"},"named-rows":{"a":{"cells":[1]},"b":{}}}`, same, ""},
		{"Echo", `{"blobs":["","AP8="],"file":{"media_type":"image/png","data":"AP8="}}`, same, ""},
		{"Echo", `{"any":[1.5,null,{"a":"b"}],"extra":{"a":null,"b":[true]}}`, same, ""},
		{"Required", `{"count":0}`, same, ""},
		{"Required", `{"count":0,"note":"","row":{}}`, same, ""},
		{"List", `{}`, `{"result":[0,-1]}`, ""},
		{"Nothing", `{}`, same, ""},
		{"Null", `{}`, `{"field":null}`, ""},
		{"NoBytes", `{}`, `{"field":["","AQ=="]}`, ""},
		{"File", `{}`, `{"name":"a","media_type":"image/png","data":"AP8="}`, ""},

		{"Required", `{}`, "", "invalid_input"},
		{"Echo", `{"stars":0}`, "", "invalid_input"},
		{"Echo", `{"stars":6}`, "", "invalid_input"},
		{"Echo", `{"small":128}`, "", "invalid_input"},
		{"Echo", `{"ratio":"NaN"}`, "", "invalid_input"},
		{"Echo", `{"when":"today"}`, "", "invalid_input"},
		{"Echo", `{"tags":["a","b","c"]}`, "", "invalid_input"},
		{"Nil", `{}`, "", "internal"},
	} {
		for protocol, opts := range map[string][]connect.ClientOption{
			"grpc": {connect.WithGRPC()}, "gzip": {connect.WithGRPC(), connect.WithSendGzip()}, "web": {connect.WithGRPCWeb()}, "connect": nil, "json": {connect.WithProtoJSON()},
		} {
			m := methods.ByName(protoreflect.Name(c.method))
			if c.out == same {
				c.out = c.in
			}
			got, err := call(t, server, m, c.in, opts...)
			if failure, failed := errors.AsType[*connect.Error](err); failed || c.code != "" {
				if !failed || c.code == "" || failure.Meta().Get("Error-Code") != c.code {
					t.Errorf("%s %s %s: got the error %v, want %q", protocol, c.method, c.in, err, c.code)
				}
			} else if !proto.Equal(got, parse(t, m.Output(), c.out)) {
				t.Errorf("%s %s %s: got %v, want %s", protocol, c.method, c.in, got, c.out)
			}
		}
	}
}

func TestBodyLimitIsThatOfTheMessage(t *testing.T) {
	server := start(t, newMethod("echo", echo[one[string]]))
	m := describe(t, server).Get(0)
	const overhead = 6 // the field's tag and length
	for _, opts := range [][]connect.ClientOption{nil, {connect.WithGRPC()}, {connect.WithGRPCWeb()}, {connect.WithGRPC(), connect.WithSendGzip()}} {
		if _, err := call(t, server, m, `{"field":"`+strings.Repeat("x", 1000-overhead)+`"}`, opts...); err != nil {
			t.Errorf("at the limit: %v", err)
		}
		if _, err := call(t, server, m, `{"field":"`+strings.Repeat("x", 1001-overhead)+`"}`, opts...); connect.CodeOf(err) != connect.CodeResourceExhausted {
			t.Errorf("over the limit: %v", err)
		}
	}
}

func TestMalformedMessagesAreInvalidInput(t *testing.T) {
	server := start(t, newMethod("echo", echo[everything]))
	for _, c := range []struct{ mediaType, body string }{
		{"application/json", `{"txet":"a"}`},
		{"application/json; charset=utf-8", `{"rows":[{"sells":[1]}]}`},
		{"application/json", `{`},
		{"application/proto", "\xff"},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+"/"+service+"/Echo", strings.NewReader(c.body))
		request.Header = http.Header{"Authorization": {"Bearer ann"}, "Content-Type": {c.mediaType}}
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if code := response.Header.Get("Error-Code") + response.Header.Get("Trailer-Error-Code"); response.StatusCode != http.StatusBadRequest || code != "invalid_input" {
			t.Errorf("%q: got %s %q %s", c.body, response.Status, code, body)
		}
	}
}

func TestReflectionNeedsAToken(t *testing.T) {
	server := start(t, newMethod("echo", echo[row]))
	if _, err := reflection(t, server, nil).ListServices(); connect.CodeOf(err) != connect.CodeUnauthenticated {
		t.Errorf("with no token: %v", err)
	}
	if names, err := reflection(t, server, http.Header{"Authorization": {"Bearer ann"}}).ListServices(); len(names) != 1 || names[0] != service {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestOldClientOutlivesAReorderedStruct(t *testing.T) {
	type before struct{ B, C string }
	type after struct {
		A    string `json:",omitempty"`
		C, B string
	}
	old := describe(t, start(t, newMethod("echo", echo[before]))).Get(0)
	got, err := call(t, start(t, newMethod("echo", func(in after) after { return after{B: in.B + "!", C: in.C} })), old, `{"B":"b","C":"c"}`, connect.WithGRPC())
	if err != nil || !proto.Equal(got, parse(t, old.Output(), `{"B":"b!","C":"c"}`)) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestStartUpRefusals(t *testing.T) {
	type sameNumber struct {
		A string `json:"field_37344"`
		B string `json:"field_45950"`
	}
	type sameName struct {
		A string `json:"a-b"`
		B string `json:"a_b"`
	}
	for name, c := range map[string]struct {
		method method
		want   string
	}{
		"list of lists":       {newMethod("a", echo[one[[][]int]]), `input: field "field": protobuf cannot carry a list`},
		"list of maps":        {returns("a", one[[]map[string]int]{}), `output: field "field": protobuf cannot carry a list`},
		"map of lists":        {returns("a", one[one[map[string][]int]]{}), "cannot carry a list"},
		"map as a message":    {newMethod("a", echo[map[string]int]), "as a whole message"},
		"null scalar in list": {returns("a", []*int{}), "cannot carry null"},
		"null struct in list": {returns("a", []*row{}), "cannot carry null"},
		"null struct in map":  {returns("a", one[map[string]*row]{}), "cannot carry null"},
		"channel":             {returns("a", one[chan int]{}), "chan int"},
		"same field number":   {newMethod("a", echo[sameNumber]), "field_45950"},
		"same field name":     {newMethod("a", echo[sameName]), "a_b"},
		"same method name":    {newMethod("add-item", echo[row]), "AddItem"},
	} {
		methods := []method{newMethod("add_item", echo[row]), c.method}
		_, ofHandler := grpcadapter.NewHandler(config, methods...)
		_, ofProto := grpcadapter.Proto(config, methods...)
		for _, err := range []error{ofHandler, ofProto} {
			if !strings.HasPrefix(fmt.Sprint(err), "grpcadapter: ") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %s", name, err, c.want)
			}
		}
	}
}

func TestProto(t *testing.T) {
	type input struct {
		ID    uint64         `json:"id" jsonschema:"Which one."`
		Note  *string        `json:"note"`
		Extra map[string]any `json:"x-extra,omitempty"`
	}
	got, err := grpcadapter.Proto(grpcadapter.Config[string]{Name: "things", Version: "2.1.0"}, newMethod("get_row", func(input) []row { return nil }))
	if err != nil {
		t.Fatal(err)
	}
	const want = `// Code generated from the contracts of version 2.1.0. DO NOT EDIT.

syntax = "proto3";

package things.v2;

import "google/protobuf/struct.proto";

service ThingsService {
  // About get_row,
  // at 100%.
  rpc GetRow(GetRowRequest) returns (GetRowResponse) { option idempotency_level = NO_SIDE_EFFECTS; }
}

message GetRowRequest {
  // Which one.
  // Required.
  optional uint64 id = 21034592 [json_name = "id"];
  optional string note = 28332893 [json_name = "note"];
  map<string, .google.protobuf.Value> x_extra = 10966388 [json_name = "x-extra"];
}

message GetRowResponse {
  repeated ResultMessage result = 3754724 [json_name = "result"];
  message ResultMessage {
    repeated int64 cells = 23859026 [json_name = "cells"];
  }
}
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
