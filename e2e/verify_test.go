//go:build drivers

package e2e

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
)

var resourcePaths = map[string]string{"rest": "/api", "grpc": "/grpc"}

// verify compares what is served at base with the lock in dir.
func (a app) verify(t *testing.T, protocol, dir, base string, wantExit int, want ...string) {
	t.Helper()
	path := resourcePaths[protocol]
	output, exit := run(t, a.token(t, alice, path), mcplint(t), "verify", "-C", dir, "-against=lock", "-protocol="+protocol, base+path)
	if exit != wantExit {
		t.Errorf("verify exits %d, want %d:\n%s", exit, wantExit, output)
	}
	wantIn(t, output, want...)
}

func TestVerifyPassesOnTheApp(t *testing.T) {
	t.Parallel()
	a := startApp(t)
	for protocol := range resourcePaths {
		a.verify(t, protocol, appDir, a.base, 0)
		a.verify(t, protocol, appDir, a.drifted(t, drift{}), 0) // so the proxy is not what the other test finds
	}
}

func TestVerifyFindsAnEditedLock(t *testing.T) {
	t.Parallel()
	a := startApp(t)
	lock, err := os.ReadFile(filepath.Join(appDir, "mcplint.lock"))
	check(t, err)
	for _, edit := range []struct {
		name, protocol, from, to string
		want                     []string
	}{
		{"type", "rest", "latitude: {type: number}", "latitude: {type: string}", []string{"read_maps_link", `latitude/type is "number" on the server and "string"`}},
		{"type", "grpc", "latitude: {type: number}", "latitude: {type: string}", []string{"ReadMapsLink", `"position.latitude" is double`}},
		{"route", "rest", "rest GET /place", "rest GET /places", []string{`"GET /place" on the server`, `"GET /places" in`}},
		{"name", "rest", "name: cost_summary", "name: cost_totals", []string{`"cost_summary" is served but`, `"cost_totals" is in the lock but`}},
		{"name", "grpc", "name: cost_summary", "name: cost_totals", []string{`CostSummary" is served but`, `"cost_totals" is in the lock but`}},
	} {
		t.Run(edit.protocol+"/"+edit.name, func(t *testing.T) {
			dir := t.TempDir()
			check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/trips\n"), 0o600))
			check(t, os.WriteFile(filepath.Join(dir, "mcplint.lock"), bytes.Replace(lock, []byte(edit.from), []byte(edit.to), 1), 0o600))
			a.verify(t, edit.protocol, dir, a.base, 1, edit.want...)
		})
	}
}

// A drift changes the description that the app serves.
type drift struct {
	name string
	rest func(document object)
	grpc func(*descriptorpb.FileDescriptorProto)
	want []string
}

func at(o object, keys ...string) object {
	for _, key := range keys {
		o = o[key].(object)
	}
	return o
}

func linkField(file *descriptorpb.FileDescriptorProto) *descriptorpb.FieldDescriptorProto {
	i := slices.IndexFunc(file.MessageType, func(m *descriptorpb.DescriptorProto) bool { return m.GetName() == "ReadMapsLinkRequest" })
	return file.MessageType[i].Field[0]
}

var drifts = []drift{
	{name: "a field's type", want: []string{"add_item", `cost/type is "number" on the server`}, rest: func(d object) {
		at(d, "components", "schemas", "AddItemInput", "properties", "cost")["type"] = "number"
	}},
	{name: "a moved route", want: []string{`"GET /places" on the server`, `"GET /place" in`}, rest: func(d object) {
		at(d, "paths")["/places"] = at(d, "paths", "/place")
		delete(at(d, "paths"), "/place")
	}},
	{name: "a missing route", want: []string{`"create_trip" is in the lock but`}, rest: func(d object) { delete(at(d, "paths", "/trips"), "post") }},
	{name: "an extra route", want: []string{`"delete_trips" is served but`}, rest: func(d object) { at(d, "paths", "/trips")["delete"] = object{"operationId": "delete_trips"} }},

	{name: "a field's type", want: []string{"ReadMapsLink", `"link" is int64`}, grpc: func(f *descriptorpb.FileDescriptorProto) {
		linkField(f).Type = descriptorpb.FieldDescriptorProto_TYPE_INT64.Enum()
	}},
	{name: "a field's number", want: []string{"ReadMapsLink", `"link" is string = 1 on the server`}, grpc: func(f *descriptorpb.FileDescriptorProto) {
		linkField(f).Number = proto.Int32(1)
	}},
	{name: "a missing method", want: []string{`"create_trip" is in the lock but`}, grpc: func(f *descriptorpb.FileDescriptorProto) {
		f.Service[0].Method = slices.DeleteFunc(f.Service[0].Method, func(m *descriptorpb.MethodDescriptorProto) bool { return m.GetName() == "CreateTrip" })
	}},
	{name: "an extra method", want: []string{`DeleteTrips" is served but`}, grpc: func(f *descriptorpb.FileDescriptorProto) {
		extra := proto.CloneOf(f.Service[0].Method[0])
		extra.Name = new("DeleteTrips")
		f.Service[0].Method = append(f.Service[0].Method, extra)
	}},
}

func TestVerifyFindsADriftedServer(t *testing.T) {
	t.Parallel()
	a := startApp(t)
	for _, d := range drifts {
		protocol := "rest"
		if d.grpc != nil {
			protocol = "grpc"
		}
		t.Run(protocol+"/"+d.name, func(t *testing.T) { a.verify(t, protocol, appDir, a.drifted(t, d), 1, d.want...) })
	}
}

// drifted returns the address of a proxy that passes for the app, but for a drift.
func (a app) drifted(t *testing.T, d drift) string {
	server := httptest.NewUnstartedServer(nil)
	base := "http://" + server.Listener.Addr().String()
	target, err := url.Parse(a.base)
	check(t, err)
	transport := &http.Transport{Protocols: new(http.Protocols), DisableCompression: true}
	transport.Protocols.SetUnencryptedHTTP2(true)
	server.Config.Handler = &httputil.ReverseProxy{
		Transport: transport,
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ModifyResponse: func(r *http.Response) error {
			if challenge := r.Header.Get("WWW-Authenticate"); challenge != "" {
				r.Header.Set("WWW-Authenticate", strings.ReplaceAll(challenge, a.base, base))
			}
			defer r.Body.Close()
			body, err := io.ReadAll(r.Body)
			if err != nil {
				return err
			}
			body, err = d.apply(r.Request.URL.Path, bytes.ReplaceAll(body, []byte(a.base), []byte(base)))
			r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), -1
			r.Header.Del("Content-Length")
			return err
		},
	}
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(true)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	server.Start()
	t.Cleanup(server.Close)
	return base
}

func (d drift) apply(path string, body []byte) ([]byte, error) {
	const frameHeader = 5
	switch {
	case d.rest != nil && strings.HasSuffix(path, "/openapi.json"):
		var document object
		if err := json.Unmarshal(body, &document); err != nil {
			return nil, err
		}
		d.rest(document)
		return json.Marshal(document)
	case d.grpc != nil && strings.HasSuffix(path, "/ServerReflectionInfo") && len(body) > frameHeader:
		answer, file := new(reflection.ServerReflectionResponse), new(descriptorpb.FileDescriptorProto)
		err := proto.Unmarshal(body[frameHeader:], answer)
		files := answer.GetFileDescriptorResponse().GetFileDescriptorProto()
		if err != nil || len(files) == 0 {
			return body, err
		} else if err := proto.Unmarshal(files[0], file); err != nil {
			return nil, err
		}
		d.grpc(file)
		if files[0], err = proto.Marshal(file); err != nil {
			return nil, err
		}
		message, err := proto.Marshal(answer)
		return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...), err
	}
	return body, nil
}
