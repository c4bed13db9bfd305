package effect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A word is one argument of a command, with a hole for each part that is not certain.
type word struct {
	text string
	// given is the caller's text that it starts with, or nil.
	given *flow.Value
}

// readCommand judges a call that runs a program by what is known of its command line.
func readCommand(e *Effect) *Effect {
	c := e.Call
	var line []word
	switch {
	case c.Recv == "Cmd":
		if !slices.ContainsFunc(c.Receiver().Leaves(), isLiteral) {
			return nil // it counts where it was made
		}
		line = commandLine(c.Site, c.Field(c.Receiver(), "Path"), c.Field(c.Receiver(), "Args"))
		line = slices.Delete(line, 1, min(2, len(line))) // Args starts with the program again
	case firstString(c) != nil:
		line = commandLine(c.Site, firstString(c), c.Args[len(c.Args)-1])
	default:
		line = []word{{text: flow.Hole}}
	}
	kind, said := commandKind(line, false)
	if e.Kind |= kind; said != "" {
		e.What += " (" + said + ")"
	}
	if script, ok := scriptOf(line); ok && script.text == flow.Hole {
		e.dictated = script.given
	} else if line[0].text == flow.Hole {
		e.dictated = line[0].given
	}
	if asOption, _ := commandKind(line, true); asOption != kind {
		for _, w := range line {
			if w.given != nil {
				e.spliced = append(e.spliced, w.given)
			}
		}
	}
	return e
}

func isLiteral(v *flow.Value) bool { return v.Kind == flow.Pointer }

// isChild reports whether a process is one that the server has started.
func isChild(process *flow.Value) bool {
	return !slices.ContainsFunc(process.Leaves(), func(p *flow.Value) bool {
		return p.Kind != flow.Zero && (p.Kind != flow.Field || p.Text != "Process")
	})
}

// commandLine returns the words of a command, the program first.
func commandLine(at flow.Site, program, args *flow.Value) []word {
	line := []word{spell(program)}
	for i, list := range args.Leaves() {
		var rest []word
		for _, item := range at.Items(list) {
			w := spell(item.Value)
			// An option that may be left out must not make a command look harmless.
			harmless := strings.Contains(w.text, "dry-run") || w.text == "-n"
			if !at.Cond.Implies(item.When) && (!strings.HasPrefix(w.text, "-") || harmless) {
				w.text = flow.Hole
			}
			rest = append(rest, w)
		}
		if i == 0 {
			line = append(line, rest...)
			continue
		}
		// Of several lists, as after a conditional append, only what they share is certain.
		for j := range max(len(line)-1, len(rest)) {
			switch {
			case j+1 == len(line):
				line = append(line, word{flow.Hole, rest[j].given})
			case j >= len(rest):
				line[j+1].text = flow.Hole
			case line[j+1].text != rest[j].text:
				line[j+1] = word{flow.Hole, cmp.Or(line[j+1].given, rest[j].given)}
			}
		}
	}
	return line
}

func spell(v *flow.Value) word {
	if maker := v.From(); maker != nil && maker.Name == "LookPath" {
		v = maker.Arg(0)
	}
	w := word{text: flow.Hole}
	texts := flow.DefaultTexts(v)
	if len(texts) == 1 {
		w.text = texts[0].String()
	}
	for _, text := range texts {
		if len(text) > 0 {
			w.given = cmp.Or(w.given, givenText(text[0]))
		}
	}
	return w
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
func commandKind(line []word, asOptions bool) (Kind, string) {
	if script, ok := scriptOf(line); ok {
		return scriptKind(script.text)
	}
	name := path.Base(line[0].text)
	if strings.Contains(name, flow.Hole) {
		return Unknown, ""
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
func scriptKind(script string) (gravest Kind, said string) {
	script = discardedOutput.ReplaceAllString(script, "")
	// What is filled in, expanded or redirected can do anything.
	if strings.ContainsAny(script, flow.Hole+"`$>(") {
		gravest = Unknown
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
	return cmp.Or(gravest, Unknown), said
}
