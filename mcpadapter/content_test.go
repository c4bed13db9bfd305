package mcpadapter_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

type album struct {
	Title  string                     `json:"title"`
	Cover  *capability.File           `json:"cover"`
	Tracks []capability.File          `json:"tracks"`
	Papers map[string]capability.File `json:"papers"`
}

func newAlbum() album {
	return album{
		"Live", &capability.File{MediaType: "image/png", Data: bytes.Repeat([]byte{0x89}, 300_000)},
		[]capability.File{{Name: "one.wav", MediaType: "audio/wav", Data: []byte("RIFF")}},
		map[string]capability.File{
			"a": {Name: "notes 1.txt", MediaType: "text/plain; charset=utf-8", Data: []byte("sold out")},
			"b": {MediaType: "application/pdf", Data: []byte("%PDF")},
		},
	}
}

func TestFilesAreContentBlocks(t *testing.T) {
	kept := newAlbum()
	show := newTool("album", readSpec, func(context.Context, string, none) (album, error) { return kept, nil })
	a := start(t, nil, show)
	bothGenerations(t, func(t *testing.T, version string) {
		result, err := a.connect(version, token("ann"), nil).CallTool(t.Context(), &mcp.CallToolParams{Name: "album"})
		if err != nil {
			t.Fatal(err)
		}
		want := []mcp.Content{
			&mcp.TextContent{Text: `{"title":"Live","cover":{"media_type":"image/png"},"tracks":[{"name":"one.wav","media_type":"audio/wav"}],` +
				`"papers":{"a":{"name":"notes 1.txt","media_type":"text/plain; charset=utf-8"},"b":{"media_type":"application/pdf"}}}`},
			&mcp.ImageContent{MIMEType: "image/png", Data: newAlbum().Cover.Data},
			&mcp.AudioContent{MIMEType: "audio/wav", Data: []byte("RIFF")},
			&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "attachment:3/notes%201.txt", MIMEType: "text/plain; charset=utf-8", Text: "sold out"}},
			&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "attachment:4/", MIMEType: "application/pdf", Blob: []byte("%PDF")}},
		}
		wantEqual(t, cmp.Diff(want, result.Content), "")
	})
	if size := len(a.post(token("ann"), strings.Replace(callBody("album"), `"id":1`, "", 1), a.openSession(token("ann"))...).body); size < 400_000 || size > 402_000 {
		t.Errorf("300,000 bytes take %d on the wire", size)
	}

	got, err := mcptest.Call[album](mcptest.Connect(t, mcptest.Options[string]{Grant: capability.FromPermissions(read)}, show), "album", none{})
	wantEqual(t, err, nil)
	wantEqual(t, cmp.Diff(newAlbum(), got)+cmp.Diff(newAlbum(), kept), "")
}

func TestFileIsAResource(t *testing.T) {
	logo := capability.File{MediaType: "image/png", Data: []byte{0x89, 'P'}}
	client := mcptest.Connect(t, mcptest.Options[string]{Grant: capability.FromPermissions(read)},
		newResource("things://logo", readSpec, func(context.Context, string, none) (capability.File, error) { return logo, nil }))
	got, err := mcptest.Read[capability.File](client, "things://logo")
	wantEqual(t, err, nil)
	wantEqual(t, cmp.Diff(logo, got), "")
}

func TestProgressReachesTheClient(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		reports := make(chan string, 10)
		a := start(t, nil, newTool("slow", readSpec, func(ctx context.Context, _ string, _ none) (none, error) {
			for _, done := range []float64{0, 1, 1, 0.5, 2} {
				capability.ReportProgress(ctx, capability.Progress{Done: done, Total: 2, Message: "working"})
			}
			return none{}, nil
		}))
		session := a.connect(version, token("ann"), &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
			reports <- fmt.Sprint(req.Params.ProgressToken, " ", req.Params.Progress, "/", req.Params.Total, " ", req.Params.Message)
		}})
		wantEqual(t, call(t, session, "slow", "{}"), "{}") // it asks for none
		wantEqual(t, send(t, session, &mcp.CallToolParams{Name: "slow", Meta: mcp.Meta{"progressToken": "p"}}), "{}")
		for _, want := range []string{"p 0/2 working", "p 1/2 working", "p 2/2 working"} {
			wantEqual(t, <-reports, want)
		}
	})
}

func TestInstructionsAreServed(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Instructions = "Look before you remove." })
	bothGenerations(t, func(t *testing.T, version string) {
		wantEqual(t, a.connect(version, token("ann"), nil).InitializeResult().Instructions, "Look before you remove.")
	})
}
