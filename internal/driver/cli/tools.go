package cli

import (
	"flag"

	"github.com/mcplint/mcplint/internal/report"
)

var toolsCommand = &command{
	name:    "tools",
	args:    "[packages]",
	summary: "list the tools, without running anything",
	doc: `Tools lists the tools that the code defines, with the hints that the server would
send and the fields that could not be worked out.

Examples:
  mcplint tools
  mcplint tools -format=json | jq -r '.tools[] | select(.readOnly != true) | .name'`,
	flags: func(flags *flag.FlagSet) action {
		var f loadFlags
		f.declareTags(flags)
		format := choice(flags, "format", "the output `FORMAT`", "text", "json")
		return func(app *app, patterns []string) (exitCode, error) { return app.listTools(f, *format, patterns) }
	},
}

func (app *app) listTools(flags loadFlags, format string, patterns []string) (exitCode, error) {
	w, err := app.open(flags, patterns)
	if err != nil {
		return exitUnchecked, err
	}
	return app.analyseOrReplay(w, nil, toolPrinter(format), "tools", format)
}

func toolPrinter(format string) printer {
	return func(app *app, rep *report.Report) (exitCode, error) {
		write := rep.WriteToolTable
		if format == "json" {
			write = rep.WriteToolJSON
		}
		if err := write(app.stdout); err != nil {
			return exitUnchecked, err
		}
		code := app.finish(rep, exitClean)
		for _, line := range rep.ToolSummary() {
			app.note("%s", line)
		}
		return code, nil
	}
}
