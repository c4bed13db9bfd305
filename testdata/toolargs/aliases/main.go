package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func text(v any) string {
	s, _ := v.(string)
	return s
}

func noteID(args map[string]any, oldName string) string {
	if id, ok := args["id"].(string); ok && id != "" {
		return id
	}
	if id, ok := args[oldName].(string); ok {
		return id
	}
	return ""
}

func pattern(args map[string]any) (string, error) {
	current, old := text(args["id"]), text(args["glob"])
	hasCurrent, hasOld := strings.TrimSpace(current) != "", strings.TrimSpace(old) != ""
	switch {
	case hasCurrent && hasOld && current != old:
		return "", errors.New("send only id")
	case hasCurrent:
		return current, nil
	case hasOld:
		return old, nil
	}
	return "", nil
}

func add(s *server.MCPServer, name string, run func(mcp.CallToolRequest) error) {
	s.AddTool(mcp.NewTool(name, mcp.WithString("id"), mcp.WithString("kind")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.GetString("kind", "") == "" {
			return mcp.NewToolResultError("no kind"), nil
		}
		return mcp.NewToolResultText("done"), run(req)
	})
}

func aliases(s *server.MCPServer) {
	add(s, "helper", func(req mcp.CallToolRequest) error {
		return os.Remove("notes/" + noteID(req.GetArguments(), "noteId"))
	})
	add(s, "all_passed_on", func(req mcp.CallToolRequest) error {
		id := noteID(req.GetArguments(), "note")
		if err := json.NewEncoder(os.Stderr).Encode(req.GetArguments()); err != nil {
			return err
		}
		return os.Remove(id)
	})
	add(s, "validated", func(req mcp.CallToolRequest) error {
		schema, _ := (&jsonschema.Schema{Type: "string"}).Resolve(nil)
		if err := schema.Validate(req.GetArguments()["id"]); err != nil {
			return err
		}
		return os.Remove(noteID(req.GetArguments(), "handle"))
	})
	add(s, "both_read_first", func(req mcp.CallToolRequest) error {
		glob, err := pattern(req.GetArguments())
		if err != nil {
			return err
		}
		return os.Remove(glob)
	})
	add(s, "inline", func(req mcp.CallToolRequest) error {
		id, _ := req.GetArguments()["id"].(string)
		if id == "" {
			id, _ = req.GetArguments()["uuid"].(string)
		}
		if id == "root" {
			return nil
		}
		return os.Remove(id)
	})
	add(s, "old_name_wins", func(req mcp.CallToolRequest) error {
		id := strings.TrimSpace(req.GetString("id", ""))
		if old := req.GetString("key", ""); old != "" {
			id = strings.TrimSpace(old)
		}
		return os.Remove(id)
	})
	add(s, "first_set", func(req mcp.CallToolRequest) error {
		return os.Remove(cmp.Or(req.GetString("id", ""), req.GetString("ref", "")))
	})
	add(s, "as_default", func(req mcp.CallToolRequest) error {
		return os.Remove(req.GetString("id", req.GetString("slug", "")))
	})
}

func separateValues(s *server.MCPServer) {
	add(s, "defaults_to_declared", func(req mcp.CallToolRequest) error {
		id := req.GetString("id", "")
		target := req.GetString("target", "") // want `undeclared: tool "defaults_to_declared" reads argument "target"`
		if target == "" {
			target = id
		}
		return os.Rename(id, target)
	})
	add(s, "chosen_by_third", func(req mcp.CallToolRequest) error {
		id := req.GetString("id", "")
		if req.GetString("kind", "") == "team" {
			id = req.GetString("team", "") // want `undeclared: tool "chosen_by_third" reads argument "team"`
		}
		return os.Remove(id)
	})
	add(s, "chosen_by_setting", func(req mcp.CallToolRequest) error {
		id := req.GetString("id", "")
		if os.Getenv("TEAMS") != "" {
			id = req.GetString("member", "") // want `undeclared: tool "chosen_by_setting" reads argument "member"`
		}
		return os.Remove(id)
	})
	add(s, "also_by_itself", func(req mcp.CallToolRequest) error {
		folder := req.GetString("folder", "") // want `undeclared: tool "also_by_itself" reads argument "folder"`
		return os.Rename(cmp.Or(req.GetString("id", ""), folder), folder)
	})
	add(s, "neither_declared", func(req mcp.CallToolRequest) error {
		return os.Rename(req.GetString("id", ""), cmp.Or(req.GetString("path", ""), req.GetString("file", ""))) // want `undeclared: tool "neither_declared" reads arguments "path", "file"`
	})
	add(s, "combined", func(req mcp.CallToolRequest) error {
		id := req.GetString("id", "")
		if suffix := req.GetString("suffix", ""); suffix != "" { // want `undeclared: tool "combined" reads argument "suffix"`
			id += suffix
		}
		return os.Remove(id)
	})
}

func main() {
	s := server.NewMCPServer("notes", "1")
	aliases(s)
	separateValues(s)
	_ = server.ServeStdio(s)
}
