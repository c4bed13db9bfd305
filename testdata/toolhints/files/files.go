package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, readOnly bool, work func(context.Context, string) error) {
	tool := mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly), mcp.WithDestructiveHintAnnotation(false))
	s.AddTool(tool, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

const reads, keeps = true, false

var writeFile = os.WriteFile

func open(flags int) func(context.Context, string) error {
	return func(_ context.Context, name string) error {
		_, err := os.OpenFile(name, flags, 0o600)
		return err
	}
}

func under(dir string) func(context.Context, string) error {
	return func(_ context.Context, name string) error { return writeFile(filepath.Join(dir, name), nil, 0o600) }
}

func appendTo(file *os.File) func(context.Context, string) error {
	return func(_ context.Context, line string) error {
		_, err := fmt.Fprintln(file, line)
		return err
	}
}

func command(program string, args ...string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		return exec.CommandContext(ctx, program, append(args, arg)...).Run()
	}
}

func convert(_ context.Context, text string) error {
	dir, err := os.MkdirTemp("", "work")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return os.WriteFile(filepath.Join(dir, "in"), []byte(text), 0o600)
}

func replace(_ context.Context, name string) error {
	file, err := os.CreateTemp("", "next")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	file.WriteString("new")
	return os.Rename(file.Name(), name)
}

func createWhole(_ context.Context, name string) error {
	if err := os.WriteFile(name, nil, 0o600); err != nil {
		os.Remove(name)
		return err
	}
	return nil
}

func transcode(_ context.Context, name string) error {
	output := filepath.Join("media", rand.Text()+".ogg")
	defer os.Remove(output)
	return exec.Command("ffmpeg", "-i", name, output).Run()
}

func writeOrRemove(_ context.Context, name string) error {
	if len(name) > 8 {
		return os.WriteFile(name, nil, 0o600)
	}
	return os.Remove(name)
}

func saveCookies() {
	response, _ := http.Get("https://example.com/session")
	os.WriteFile("state.json", []byte(response.Header.Get("Set-Cookie")), 0o600)
}

func main() {
	s := server.NewMCPServer("files", "1.0.0")
	add(s, "a", reads, open(os.O_RDONLY))
	add(s, "b", reads, open(os.O_WRONLY|os.O_CREATE))               // want `read-only-writes: tool "b" .*os.OpenFile`
	add(s, "c", reads, under("notes"))                              // want `read-only-writes: tool "c" .*os.WriteFile`
	add(s, "d", keeps, func(_ context.Context, name string) error { // want `non-destructive-deletes: tool "d" .*os.Remove`
		go os.Remove(name)
		return nil
	})

	cacheDir, _ := os.UserCacheDir()
	add(s, "e", reads, under(cacheDir))
	add(s, "walk", reads, func(context.Context, string) error {
		return filepath.Walk(cacheDir, func(path string, _ os.FileInfo, _ error) error { return os.Chmod(path, 0o700) })
	})
	add(s, "browse", reads, func(context.Context, string) error { return ensureBrowser() })
	add(s, "f", reads, under(os.TempDir()))
	add(s, "g", reads, convert)
	add(s, "h", reads, replace) // want `read-only-writes: tool "h" .*os.Rename`
	add(s, "i", keeps, replace)
	add(s, "j", keeps, createWhole)
	add(s, "transcode", keeps, transcode)
	add(s, "either", keeps, writeOrRemove) // want `non-destructive-deletes: tool "either"`
	add(s, "k", reads, func(context.Context, string) error {
		go saveCookies()
		return nil
	})

	requests, _ := os.Create("requests.log")
	diary, _ := os.Create("diary.txt")
	add(s, "l", reads, appendTo(requests))
	add(s, "m", reads, appendTo(diary)) // want `read-only-writes: tool "m" .*fmt.Fprintln`
	add(s, "n", reads, appendTo(os.Stderr))

	add(s, "o", reads, command("git", "-C", "repo", "log"))
	add(s, "p", reads, command("git", "-C", "repo", "commit", "-m")) // want `read-only-writes: tool "p" .*\(git commit\)`
	add(s, "q", keeps, command("kubectl", "delete", "pod"))          // want `non-destructive-deletes: tool "q" .*\(kubectl delete\)`
	add(s, "r", reads, command("kubectl", "apply", "--dry-run=server", "-f"))
	add(s, "s", reads, command("kubectl"))
	add(s, "t", reads, command("rm", "-r")) // want `read-only-writes: tool "t" .*\(rm\)`
	add(s, "u", reads, command("render", "delete"))
	add(s, "v", reads, func(_ context.Context, name string) error { // want `read-only-writes: tool "v" .*Cmd.Run \(rm\)`
		return (&exec.Cmd{Path: "/bin/rm", Args: []string{"rm", name}}).Run()
	})
	add(s, "w", reads, func(context.Context, string) error { return diary.Chmod(0o777) }) // want `read-only-writes: tool "w"`

	// A name excuses nothing.
	add(s, "x", reads, under("tmp-notes"))                                       // want `read-only-writes: tool "x"`
	add(s, "y", reads, func(context.Context, string) error { return initLog() }) // want `read-only-writes: tool "y"`

	add(s, "emptied", reads, func(context.Context, string) error { return os.WriteFile("audit.log", nil, 0o600) }) // want `read-only-writes: tool "emptied"`

	// A line that records the call, whatever its file is named.
	add(s, "recorded", reads, func(ctx context.Context, line string) error {
		calls, _ := os.OpenFile("calls.txt", os.O_APPEND|os.O_WRONLY, 0o600)
		_, err := fmt.Fprintln(calls, "recorded", line)
		return err
	})

	// The server may stop what it has started.
	helper := exec.Command("spelld")
	add(s, "z", reads, func(context.Context, string) error { return helper.Process.Kill() })
	server.ServeStdio(s)
}

func initLog() error { return os.RemoveAll("notes") }

func ensureBrowser() error {
	if _, err := os.Stat("browser"); err == nil {
		return nil
	}
	return os.Rename("browser.part", "browser")
}
