package serve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/mcplint/mcplint/capability"
)

// Bounds on what a human is shown, in bytes. A whole message has at most about 16 KiB.
const (
	maxPreview   = 2 << 10
	maxArguments = 12 << 10
	maxFields    = 48
	maxBrackets  = 64 // of arguments that are indented, which grows with the square of their depth
)

// messageFor returns the question about a call.
func messageFor(request capability.Request) (string, error) {
	var arguments bytes.Buffer
	encoder := json.NewEncoder(&arguments)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(request.Input); err != nil {
		return "", fmt.Errorf("showing the arguments: %w", err)
	}
	message := fmt.Sprintf("Allow %s with these arguments?\n\n%s", request.Name, showArguments(bytes.TrimSpace(arguments.Bytes())))
	if request.Preview != "" {
		// It quotes what users wrote, which must not pass for a further line of the question.
		message = clip(strings.Join(strings.Fields(request.Preview), " "), maxPreview) + "\n\n" + message
	}
	return message, nil
}

// showArguments shows small arguments whole. Of others it shows the start of each field, so that a long one hides none that follow it.
func showArguments(compact []byte) string {
	var indented bytes.Buffer
	isSmall := len(compact) <= maxArguments && bytes.Count(compact, []byte("["))+bytes.Count(compact, []byte("{")) <= maxBrackets
	if isSmall && json.Indent(&indented, compact, "", "  ") == nil {
		if shown := revealHidden(indented.String()); len(shown) <= maxArguments {
			return shown
		}
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(compact, &fields) != nil {
		return clip(string(compact), maxArguments)
	}
	names := slices.Sorted(maps.Keys(fields))
	shown := names[:min(len(names), maxFields)]
	var lines []string
	for _, name := range shown {
		lines = append(lines, clip(fmt.Sprintf("%q: %s", name, fields[name]), maxArguments/len(shown)))
	}
	if more := len(names) - len(shown); more > 0 {
		lines = append(lines, fmt.Sprintf("... and %d more fields, which are not shown", more))
	}
	return strings.Join(lines, "\n")
}

func clip(text string, limit int) string {
	var shown strings.Builder
	for at, r := range text {
		if shown.Len() >= limit {
			return fmt.Sprintf("%s ... and %d more bytes, which are not shown", &shown, len(text)-at)
		}
		shown.WriteString(revealHidden(string(r)))
	}
	return shown.String()
}

// revealHidden escapes the characters that show nothing or reorder their neighbours, since the agent chose the arguments.
func revealHidden(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if r == '\n' || unicode.IsPrint(r) {
			shown.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&shown, `\u%04x`, unit)
		}
	}
	return shown.String()
}
