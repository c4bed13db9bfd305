package load

import (
	"context"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// TestCode summarises the wanted tests, and tells which of their files it could not read and why.
func (l *Listing) TestCode(ctx context.Context, wanted summary.TestFilter) *summary.Tests {
	picked := map[string]bool{}
	for _, p := range l.Packages {
		picked[p.Path] = len(p.TestFiles) > 0 && wanted(append([]string{p.Path}, p.TestImports...), p.TestFiles)
	}
	tests, read, reason := new(summary.Tests), map[string]bool{}, "does not compile"
	if result, err := l.Tests(ctx, func(p *Package) bool { return picked[p.Path] }); err != nil {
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
			if p.Module.Main && picked[p.Path] && !read[name] {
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
