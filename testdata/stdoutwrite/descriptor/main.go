//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	errors, _ := os.Create("errors.log")
	syscall.Dup3(int(errors.Fd()), syscall.Stderr, 0)
	fmt.Println("too early") // want `print: main calls fmt.Println`
	log.SetOutput(os.Stdout)

	protocol, err := syscall.Dup(syscall.Stdout)
	if err != nil {
		panic(err)
	}
	if err := syscall.Dup3(2, int(os.Stdout.Fd()), 0); err != nil {
		panic(err)
	}
	fmt.Println("starting")
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "ping"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		fmt.Fprintln(os.Stdout, "ping")
		return nil, nil, nil
	})
	s.Run(context.Background(), &mcp.IOTransport{Reader: os.Stdin, Writer: os.NewFile(uintptr(protocol), "protocol")})

	syscall.Dup3(protocol, 1, 0)
	fmt.Println("stopped") // want `print: main calls fmt.Println`
}
