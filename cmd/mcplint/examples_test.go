package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheFlawedExampleHasTheFlawsThatItLists(t *testing.T) {
	t.Setenv("MCPLINT_CACHE", t.TempDir())
	readme, err := os.ReadFile("../../examples/notes/README.md")
	if err != nil {
		t.Fatal(err)
	}
	rules := func(pattern, text string) (names []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
		return slices.Sorted(slices.Values(names))
	}
	got := rules(`"rule": ?"(\w+)"`, requireExit(t, 1, "-C", "../../examples/notes", "-format=json"))
	if want := rules("`(\\w+)` \\|\n", string(readme)); !slices.Equal(got, want) {
		t.Errorf("got findings of %v, want %v", got, want)
	}
}

func TestMutateOnTheReferenceApp(t *testing.T) {
	dir := copyReferenceApp(t)
	var got []string
	for _, match := range regexp.MustCompile("`(?:.* := )?(.*?)(?:\\(ctx.*)?` in (.*)").FindAllStringSubmatch(requireExit(t, 0, "mutate", "-list", "-C", dir), -1) {
		got = append(got, match[2]+": "+match[1])
	}
	want := []string{
		"authorize: id = ?", "authorize: owner_id = ?", "authorize: trip_id = ?", "authorize: user_id = ?", "authorize: !role.AtLeast(need)",
		"Service.AddItem: authorize", "Service.ChangeItem: authorize", "Service.RemoveItem: authorize", "loadItem: trip_id = ?",
		"Service.List: owner_id = ?", "Service.List: user_id = ?",
		"Service.Itinerary: authorize", "Service.Itinerary: role == Owner", "Service.Update: authorize",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}

	t.Run("without an access test", func(t *testing.T) {
		if !*slow {
			t.Skip("needs -slow")
		}
		file := filepath.Join(dir, "internal", "trips", "access_test.go")
		text, err := os.ReadFile(file)
		if err == nil {
			err = os.WriteFile(file, []byte(strings.Replace(string(text), "func TestOnlyTheOwnerSeesShares", "func _", 1)), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		out := requireExit(t, 1, "mutate", "-C", dir)
		if strings.Count(out, "access check") != 1 || !strings.Contains(out, "survived: access check `role == Owner`") {
			t.Errorf("want just the check of the shares in\n%s", out)
		}
	})
}

// In the SDK's own module, the SDK is own code, and its examples are servers like any other.
func TestTheSDKsOwnExamples(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/modelcontextprotocol/go-sdk").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("MCPLINT_CACHE", "off")
	if got := requireExit(t, 0, "tools", "-C", strings.TrimSpace(string(dir)), "./examples/server/hello"); !strings.Contains(got, "greet") {
		t.Errorf("want the tool greet in\n%s", got)
	}
}
