package mcpadapter_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

// The module: it owns the notes, their permission and their access rule.

const NotesRead capability.Permission = "notes:read"

var ErrNoNote = errors.New("no such note")

type User struct{ ID string }

type Note struct {
	Text string `json:"text"`
}

func findNote(viewer User, id int64) (Note, error) {
	if viewer.ID != "ann" || id != 7 {
		return Note{}, ErrNoNote
	}
	return Note{Text: "Buy stamps."}, nil
}

// The use-case.

type ShowNoteInput struct {
	ID int64 `json:"id" jsonschema:"the note's id"`
}

var ShowNote = capability.Implement(
	capability.DefineContract[ShowNoteInput, Note]("show_note", capability.Spec{
		Description: "Show one of the user's notes.",
		Permission:  NotesRead,
		ReadOnly:    true,
	}),
	func(_ context.Context, viewer User, in ShowNoteInput) (Note, error) {
		return findNote(viewer, in.ID)
	})

// The adapter.

var showNoteTool = mcpadapter.ToTool(ShowNote.Contract(), mcpadapter.Options{Title: "Show a note"}, ShowNote.Run)

func mapError(err error) *mcpadapter.ToolError {
	if errors.Is(err, ErrNoNote) {
		return &mcpadapter.ToolError{Code: "not_found", Message: "The user has no note with this id."}
	}
	return nil
}

func ExampleNewHandler() {
	ctx := context.Background()

	const issuer = "https://id.example.com"
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[User]{
		Name:     "notes",
		Version:  "1.0.0",
		Resource: "https://notes.example.com/mcp",
		Issuer:   issuer,
		Verify:   mcpadapter.JWTVerifier(ctx, mcpadapter.JWTOptions{Issuer: issuer}),
		Caller: func(_ context.Context, claims mcpadapter.Claims) (capability.Caller[User], error) {
			return capability.Caller[User]{
				Viewer:   User{ID: claims.Subject},
				Grant:    capability.FromPermissions(NotesRead),
				Approval: mcpadapter.ElicitationApproval,
			}, nil
		},
		Scopes:   map[string][]capability.Permission{"notes.read": {NotesRead}},
		MapError: mapError,
	}, showNoteTool)
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	for _, path := range mcpadapter.PublicPaths("/mcp") {
		mux.Handle(path, handler)
	}

	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/mcp", nil))
	fmt.Println(response.Code, response.Header().Get("WWW-Authenticate"))
	// Output:
	// 401 Bearer resource_metadata="https://notes.example.com/.well-known/oauth-protected-resource/mcp", scope="notes.read"
}

func ExamplePublicPaths() {
	for _, path := range mcpadapter.PublicPaths("/mcp") {
		fmt.Println(path)
	}
	// Output:
	// /mcp
	// /.well-known/oauth-protected-resource
	// /.well-known/oauth-protected-resource/mcp
}

func ExampleServeStdio() {
	ctx := context.Background()

	err := mcpadapter.ServeStdio(ctx, mcpadapter.StdioConfig[User]{
		Name:    "notes",
		Version: "1.0.0",
		Caller: capability.Caller[User]{
			Viewer:   User{ID: "ann"},
			Grant:    capability.FromPermissions(NotesRead),
			Approval: mcpadapter.ElicitationApproval,
		},
		MapError: mapError,
	}, showNoteTool)
	if err != nil {
		log.Fatal(err)
	}
}

func TestBobCannotSeeAnnsNote(t *testing.T) {
	bob := mcptest.Connect(t, mcptest.Options[User]{
		Viewer: User{ID: "bob"}, Grant: capability.FromPermissions(NotesRead), MapError: mapError,
	}, showNoteTool)
	_, err := mcptest.Call[Note](bob, "show_note", ShowNoteInput{ID: 7})
	if mcptest.Code(err) != "not_found" {
		t.Errorf("got %v, want not_found", err)
	}
}

func TestAnnReadsHerNote(t *testing.T) {
	noteResource := mcpadapter.ToResource(ShowNote.Contract(),
		mcpadapter.ResourceOptions{URITemplate: "notes://notes/{id}"}, ShowNote.Run)

	ann := mcptest.Connect(t, mcptest.Options[User]{Viewer: User{ID: "ann"}, Grant: capability.FromPermissions(NotesRead)}, noteResource)
	if note, err := mcptest.Read[Note](ann, "notes://notes/7"); note.Text != "Buy stamps." {
		t.Errorf("got %v, %v", note, err)
	}
}
