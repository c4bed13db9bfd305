package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"

	"example.com/cases/stdoutwrite/prints/notes"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func init() {
	fmt.Println("loading") // want `print: init.* calls fmt.Println on stdout`
}

func main() {
	version := flag.Bool("version", false, "print the version")
	transport := flag.String("transport", "stdio", "stdio or http")
	flag.Usage = func() { fmt.Println("usage: notes") }
	flag.Func("licence", "print the licence", func(string) error {
		fmt.Println("MIT")
		return nil
	})
	flag.Parse()
	if *version {
		fmt.Println("v1.0.0")
		return
	}
	if len(os.Args) > 1 && os.Args[1] == "doctor" {
		doctor()
	}
	if err := os.Chdir("data"); err != nil {
		fmt.Println("cannot start:", err)
		os.Exit(1)
	}
	fmt.Fprintln(os.Stderr, "starting")
	fmt.Fprintln(os.Stdout, "starting") // want `print: main calls fmt.Fprintln on stdout`
	if info, err := os.Stdout.Stat(); err == nil {
		log.Print(info.Mode())
	}

	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	notes.Register(s)
	if *transport != "stdio" {
		fmt.Println("this is not stdio")
	}
	switch *transport {
	case "http":
		fmt.Println("listening")
		log.Fatal(http.ListenAndServe("127.0.0.1:8080", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)))
	default:
		if err := s.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
			fmt.Printf("failed: %v\n", err) // want `print: main calls fmt.Printf`
		}
	}
}

func doctor() {
	fmt.Println("all is well")
	os.Exit(0)
}
