// Package index is the callee that the driver comparison edits.
package index

import "os"

// Refresh only reads, until the comparison makes it remove the file.
func Refresh() error {
	_, err := os.Stat("notes.index")
	return err
}
