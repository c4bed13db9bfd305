package mcps

import (
	"regexp"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
)

// A Credential is a place that holds one. Its text is not kept.
type Credential struct {
	File string
	Line int
	Kind string // as in "a GitHub token"
}

// assignment matches a name and its value, as YAML, JSON, TOML, a header, a flag and a shell write them.
var assignment = regexp.MustCompile(`([\w.-]+)["'*` + "`" + `]*\s*[:=]\**\s*["'` + "`" + `]?(?:(?i:bearer|basic|token) )?([^\s"',;` + "`" + `]+)`)

func credentialsIn(file, text string) (found []Credential) {
	kinds := map[int]string{}
	for _, match := range secret.Find(text) {
		kinds[1+strings.Count(text[:match.Start], "\n")] = match.Kind
	}
	for i, line := range strings.Split(text, "\n") {
		kind := kinds[i+1]
		for _, match := range assignment.FindAllStringSubmatch(line, -1) {
			if kind == "" && secret.Named(match[1]) && secret.IsValue(match[2]) {
				kind = "a credential"
			}
		}
		if kind != "" {
			found = append(found, Credential{file, i + 1, kind})
		}
	}
	return found
}
