// Package repo holds workbench's tools.
package repo

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/readonlymode/servers/internal/workbench/access"
)

type Repo struct {
	Dir   string
	Level access.Level
}

func (r *Repo) Register(s *mcp.Server) {
	mcp.AddTool(s, &mcp.Tool{Name: "repo_shell", Description: "Run a shell command in the working copy."}, r.shell)
	mcp.AddTool(s, &mcp.Tool{Name: "repo_inspect", Description: "Run a command that describes the working copy."}, r.inspect)
	if r.Level.Allows(access.ReadWrite) {
		mcp.AddTool(s, &mcp.Tool{Name: "repo_commit", Description: "Commit all changes."}, r.commit)
	}
	if r.Level != access.ReadWrite {
		mcp.AddTool(s, &mcp.Tool{Name: "repo_clear_folder", Description: "Delete a folder with all that it holds."}, r.clearFolder) // want `still-writes: .*tool "repo_clear_folder"`
	}
	if r.Level == access.Admin {
		mcp.AddTool(s, &mcp.Tool{Name: "repo_git", Description: "Run git with any arguments."}, r.git)
	}
}

type output struct {
	Output string `json:"output"`
}

type commandInput struct {
	Command string `json:"command" jsonschema:"the command line"`
}

var viewers = []string{"ls", "cat", "head", "tail", "grep", "find", "wc"}

func (r *Repo) shell(ctx context.Context, _ *mcp.CallToolRequest, in commandInput) (*mcp.CallToolResult, output, error) {
	if r.Level == access.ReadOnly {
		program, _, _ := strings.Cut(strings.TrimSpace(in.Command), " ")
		if !slices.Contains(viewers, program) {
			return nil, output{}, fmt.Errorf("%s is not available in readonly mode", program)
		}
	}
	cmd := exec.CommandContext(ctx, "sh", "-c", in.Command) // want `given-statement: .*tool "repo_shell"`
	cmd.Dir = r.Dir
	out, err := cmd.CombinedOutput()
	return nil, output{string(out)}, err
}

var inspections = []string{"git log --oneline -20", "git branch --list", "git stash list", "du -sh ."}

func (r *Repo) inspect(ctx context.Context, _ *mcp.CallToolRequest, in commandInput) (*mcp.CallToolResult, output, error) {
	if !slices.Contains(inspections, in.Command) {
		return nil, output{}, fmt.Errorf("choose one of %q", inspections)
	}
	argv := strings.Fields(in.Command)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = r.Dir
	out, err := cmd.Output()
	return nil, output{string(out)}, err
}

type commitInput struct {
	Message string `json:"message"`
}

func (r *Repo) commit(ctx context.Context, _ *mcp.CallToolRequest, in commitInput) (*mcp.CallToolResult, output, error) {
	out, err := exec.CommandContext(ctx, "git", "-C", r.Dir, "commit", "-a", "-m", in.Message).CombinedOutput()
	return nil, output{string(out)}, err
}

type folderInput struct {
	Folder string `json:"folder"`
}

func (r *Repo) clearFolder(_ context.Context, _ *mcp.CallToolRequest, in folderInput) (*mcp.CallToolResult, output, error) {
	if !filepath.IsLocal(in.Folder) {
		return nil, output{}, fmt.Errorf("%q is outside the working copy", in.Folder)
	}
	return nil, output{"removed"}, os.RemoveAll(filepath.Join(r.Dir, in.Folder))
}

type gitInput struct {
	Args []string `json:"args"`
}

func (r *Repo) git(ctx context.Context, _ *mcp.CallToolRequest, in gitInput) (*mcp.CallToolResult, output, error) {
	cmd := exec.CommandContext(ctx, "git", in.Args...)
	cmd.Dir = r.Dir
	out, err := cmd.CombinedOutput()
	return nil, output{string(out)}, err
}
