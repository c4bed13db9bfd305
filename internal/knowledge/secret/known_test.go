package secret

import "testing"

func TestRedactPaths(t *testing.T) {
	for text, want := range map[string]string{
		`route "/mcp/8f3a9c1e7b2d4f60" is open`:       `route "/mcp/[redacted]" is open`,
		"POST /hook/s3cr3t/*":                         "POST /hook/[redacted]/*",
		"https://example.com/k/aXbYcZdQeRfT":          "https://example.com/k/[redacted]",
		"/.well-known/oauth-protected-resource/mcp":   "",
		"/apis/v1alpha1/oauth2/getUserProfileSummary": "",
		"/notes.api.v1.IdentityProviderService/Get":   "",
		"example.com/team-070c3154/app":               "",
	} {
		if want == "" {
			want = text
		}
		if got := RedactPaths(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestKnownMasksWordsOnlyWhereTheyAreQuoted(t *testing.T) {
	known := NewKnown([]string{"admin", "Bearer hunter2"}, []string{"side-door"})
	const text = `the admin sends "admin" or hunter2 to /mcp/side-door, the side-door`
	const want = `the admin sends "[redacted]" or [redacted] to /mcp/[redacted], the side-door`
	if got := known.Mask(text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
