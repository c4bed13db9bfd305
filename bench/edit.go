package main

import (
	"fmt"
	"os"
	"slices"
)

// editHandler starts the handler's body with a statement that no cache has seen.
// It is a call, since a compiler or a summary would drop an unused value.
func (p *project) editHandler() error {
	return p.rewrite(func(src []byte) []byte {
		return slices.Insert(src, p.handler.body, fmt.Appendf(nil, "\n\tprintln(%d);", p.edits)...)
	})
}

// editAPI adds a new exported function to the handler's package.
func (p *project) editAPI() error {
	return p.rewrite(func(src []byte) []byte {
		return fmt.Appendf(src, "\nfunc BenchEdit%d() int { return %[1]d }\n", p.edits)
	})
}

func (p *project) rewrite(change func([]byte) []byte) error {
	src, err := os.ReadFile(p.handler.file)
	if err != nil {
		return err
	}
	p.edits++
	// Replacing the file keeps an edit from following a symbolic link out of the copy.
	if err := os.Remove(p.handler.file); err != nil {
		return err
	}
	return os.WriteFile(p.handler.file, change(src), 0o666)
}
