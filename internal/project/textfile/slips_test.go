package textfile_test

import (
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/project/textfile"
)

func TestSyntaxErrorsNameTheSlip(t *testing.T) {
	for text, want := range map[string]string{
		"enable:\n\t- toolhints\n":           "line 2 is indented with a tab",
		"\npreset:\u00a0audit\nenable: []\n": "line 2 has a no-break space",
		"```yaml\npreset: audit\n```\n":      "line 1 is a Markdown code fence",
	} {
		if _, err := textfile.ParseYAML("file", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
