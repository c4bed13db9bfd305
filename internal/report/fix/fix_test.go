package fix_test

import (
	"os"
	"testing"

	"github.com/mcplint/mcplint/internal/report/fix"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func TestPlan(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.go", []byte("package p\n\nvar a, b = 1, 2\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	edit := func(at int, text string) finding.Edit {
		return finding.Edit{File: "a.go", Start: at, End: at + 1, Text: text}
	}
	with := func(edits ...finding.Edit) finding.Finding { return finding.Finding{Fix: &finding.Fix{Edits: edits}} }
	const a, b, two = 15, 18, 25

	changes, err := fix.Plan([]finding.Finding{
		with(edit(a, "x")),
		with(edit(a, "x"), edit(two, "3")), // shares an edit
		with(edit(b, "y"), edit(a, "z")),   // conflicts, so none of it applies
		{},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := string(changes.Files[0].New); got != "package p\n\nvar x, b = 1, 3\n" || changes.Fixed != 2 || changes.Deferred != 1 {
		t.Errorf("got %q, with %d fixed and %d deferred", got, changes.Fixed, changes.Deferred)
	}
	for _, broken := range []finding.Edit{edit(a, "("), edit(99, "")} {
		if _, err := fix.Plan([]finding.Finding{with(broken)}); err == nil {
			t.Errorf("accepted %+v", broken)
		}
	}
}
