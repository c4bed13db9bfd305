// Package manual writes the rules' documentation from their declarations.
package manual

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
)

var scopeNames = map[model.Scope]string{
	model.PackageScope: "package", model.ProgramScope: "program", model.ModuleScope: "module",
}

// presets names those that run any of the checks.
func presets(checks ...*rule.Check) string {
	if slices.ContainsFunc(checks, func(c *rule.Check) bool { return !c.House }) {
		return "house, audit"
	}
	return "house"
}

// Sentence returns a summary with a capital letter and a full stop.
func Sentence(summary string) string {
	if summary == "" {
		return ""
	}
	return strings.ToUpper(summary[:1]) + strings.TrimSuffix(summary[1:], ".") + "."
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

// Page returns a rule's page, in Markdown.
func Page(r *rule.Rule) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s\n\n", r.Name, Sentence(r.Summary))
	page.WriteString("| Check | Severity | Presets | Scope | Finds |\n|---|---|---|---|---|\n")
	for _, c := range r.Checks {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s | %s |\n", c.Name, c.Severity, presets(c), scopeNames[c.Scope], cell(c.Summary))
	}
	fmt.Fprintf(&page, "\n%s\n", strings.TrimSpace(r.Doc))
	return page.String()
}

// Address returns where a rule's page is published.
func Address(r *rule.Rule) string {
	return "https://github.com/mcplint/mcplint/blob/main/docs/rules/" + r.Name + ".md"
}

// Index returns the page that links to the others.
func Index(rules rule.Set) string {
	var page strings.Builder
	page.WriteString(`# Rules

` + "`mcplint explain RULE`" + ` prints the same pages. Each lists the rule's checks with their
[scope](../command.md#scopes) and the [presets](../settings.md#presets) that run them.

| Rule | Presets | Summary |
|---|---|---|
`)
	for _, r := range rules {
		fmt.Fprintf(&page, "| [%s](%[1]s.md) | %s | %s |\n", r.Name, presets(r.Checks...), cell(Sentence(r.Summary)))
	}
	return page.String()
}

// List writes the rules and their checks for a terminal.
func List(out io.Writer, rules rule.Set) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, r := range rules {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s: %s\n", r.Name, r.Summary)
		for _, c := range r.Checks {
			fmt.Fprintf(w, "  %s/%s\t%s\t%s\t%s\n", r.Name, c.Name, c.Severity, presets(c), c.Summary)
		}
	}
	return w.Flush()
}
