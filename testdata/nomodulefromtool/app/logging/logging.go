package logging

import (
	"fmt"
	"os"

	"example.com/cases/nomodulefromtool/app/notes"
)

func Info(v notes.Viewer, line string) {
	file, err := os.OpenFile("server.out", os.O_WRONLY|os.O_APPEND, 0o600)
	if err == nil {
		fmt.Fprintln(file, v.ID, line)
	}
}
