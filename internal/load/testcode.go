package load

import (
	"context"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// TestCode summarises all tests, and tells which test files it could not read and why.
func (l *Listing) TestCode(ctx context.Context) *summary.Tests {
	tests, read, reason := new(summary.Tests), map[string]bool{}, "does not compile"
	if result, err := l.Tests(ctx, func(*Package) bool { return true }); err != nil {
		reason = "could not be loaded: " + oneLine(err.Error())
	} else {
		for _, p := range result.Packages {
			tests.Packages = append(tests.Packages, p.Summary)
			for _, file := range p.Summary.Files {
				read[file.Name] = true
			}
		}
	}
	for _, p := range l.Packages {
		for _, name := range p.TestFiles {
			if p.Module.Main && !read[name] {
				tests.Unread = append(tests.Unread, summary.UnreadFile{Name: name, Package: p.Path, Reason: reason})
			}
		}
		for _, name := range p.IgnoredFiles {
			if p.Module.Main && strings.HasSuffix(name, "_test.go") {
				tests.Unread = append(tests.Unread, summary.UnreadFile{Name: name, Package: p.Path, Hidden: true, Reason: "is hidden by a build constraint"})
			}
		}
	}
	return tests
}
