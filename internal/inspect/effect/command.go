package effect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// readCommand judges a call that runs a program by what is known of its command line.
func readCommand(e *Effect) *Effect {
	c := e.Call
	var lines [][]word
	switch {
	case c.Recv == "Cmd":
		if !slices.ContainsFunc(c.Receiver().Leaves(), isLiteral) {
			return nil // it counts where it was made
		}
		lines = commandLines(c.Site, c.Field(c.Receiver(), "Path"), c.Field(c.Receiver(), "Args"))
		for i, line := range lines {
			lines[i] = slices.Delete(line, 1, min(2, len(line))) // Args starts with the program again
		}
	case firstString(c) != nil:
		lines = commandLines(c.Site, firstString(c), c.Args[len(c.Args)-1])
	default:
		lines = [][]word{{{text: flow.Hole}}}
	}
	var gravest model.EffectKind
	var tells string
	for _, line := range lines {
		kind, said := commandKind(line, false)
		if e.Kind |= kind; gravest == 0 || gravity(kind) > gravity(gravest) {
			gravest, tells = kind, said
		}
		e.noteGiven(line, kind)
	}
	if tells != "" {
		e.What += " (" + tells + ")"
	}
	return e
}

// noteGiven notes the caller's texts that are all of a command, or can change what it does.
func (e *Effect) noteGiven(line []word, kind model.EffectKind) {
	if script, ok := scriptOf(line); ok && script.text == flow.Hole {
		e.dictated = cmp.Or(e.dictated, script.given)
	} else if line[0].text == flow.Hole {
		e.dictated = cmp.Or(e.dictated, line[0].given)
	}
	if asOption, _ := commandKind(line, true); asOption == kind {
		return
	}
	for _, w := range line {
		if w.given != nil && !slices.Contains(e.spliced, w.given) {
			e.spliced = append(e.spliced, w.given)
		}
	}
}

func isLiteral(v *flow.Value) bool { return v.Kind == flow.Pointer }

// isChild reports whether a process is one that the server has started.
func isChild(process *flow.Value) bool {
	return !slices.ContainsFunc(process.Leaves(), func(p *flow.Value) bool {
		return p.Kind != flow.Zero && (p.Kind != flow.Field || p.Text != "Process")
	})
}

// scriptOf returns the script that a command hands to a shell.
func scriptOf(line []word) (word, bool) {
	if len(line) < 3 || !shells[path.Base(line[0].text)] || line[1].text != "-c" && line[1].text != "-lc" {
		return word{}, false
	}
	return line[2], true
}

// commandKind returns what a command does, and the words that tell.
// With asOptions it supposes that the caller's words start with a dash.
func commandKind(line []word, asOptions bool) (model.EffectKind, string) {
	if script, ok := scriptOf(line); ok {
		return scriptKind(script.text)
	}
	name := path.Base(line[0].text)
	if strings.Contains(name, flow.Hole) {
		return model.Unknown, ""
	}
	if name == "sudo" && len(line) > 1 {
		return commandKind(line[1:], asOptions)
	}
	kind, said := programs()[name].judge(line[1:], asOptions)
	return kind, strings.Join(append([]string{name}, said...), " ")
}

var (
	scriptSeparator = regexp.MustCompile(`[;&|\n]+`)
	discardedOutput = regexp.MustCompile(`\d?>\s*(/dev/null|&\d)`)
)

// scriptKind returns the gravest thing that the commands of a shell script do, and the words that tell.
func scriptKind(script string) (gravest model.EffectKind, said string) {
	script = discardedOutput.ReplaceAllString(script, "")
	// What is filled in, expanded or redirected can do anything.
	if strings.ContainsAny(script, flow.Hole+"`$>(") {
		gravest = model.Unknown
	}
	for _, command := range scriptSeparator.Split(script, -1) {
		var line []word
		for text := range strings.FieldsSeq(command) {
			line = append(line, word{text: text})
		}
		if len(line) == 0 {
			continue
		}
		if kind, tells := commandKind(line, false); gravity(kind) > gravity(gravest) {
			gravest, said = kind, tells
		}
	}
	return cmp.Or(gravest, model.Unknown), said
}
