package analyzer

import (
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func TestFindingsLeaveTheLineOfACredential(t *testing.T) {
	const name = "a.go"
	source := strings.ReplaceAll(`package a
const plain = ""
const other = "" //nolint:mcplint
const token = "KEY"
const marked = "hunter"
const silenced = "KEY" //nolint:mcplint
`, "KEY", "ghp_"+"q7Zk2LmX9vBn4TcR8wYd3HsF")
	at := func(line int) summary.Position { return summary.Position{File: name, Line: line, Col: 7} }
	s := newSecretLines([]summary.Position{at(5)}, func(string) string { return source })
	for line, want := range map[int]int{2: 2, 4: 2, 5: 2, 6: 6} {
		if got := s.moveOff(finding.Finding{Pos: at(line)}); got.Pos.Line != want || (got.Message != "") != (line != want) {
			t.Errorf("line %d: got line %d and %q, want line %d", line, got.Pos.Line, got.Message, want)
		}
	}
}
