package effect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/words"
)

// programs tells what the common programs do that have no subcommands.
var programs = words.Index(map[Kind]string{
	Read:   "cat ls head tail grep rg wc stat du df ps pwd which whoami uname uptime hostname date echo diff file free id",
	Write:  "mv cp mkdir touch chmod chown ln tee kill pkill killall",
	Delete: "rm rmdir shred unlink truncate",
})

// managers are programs whose subcommands are named for what they do.
var managers = words.SetOf(`git gh glab kubectl oc helm flux argocd docker podman nerdctl az aws gcloud doctl terraform tofu
	systemctl launchctl brew apt apt-get npm pnpm yarn pip pip3`)

// subcommands are those that mean something else than, or are missing from, the verbs of names.
var subcommands = map[string]Kind{
	"log": Read, "blame": Read, "grep": Read, "ls": Read, "ps": Read, "top": Read, "version": Read, "rev": Read, "cat": Read, "plan": Read,
	"commit": Write, "checkout": Write, "switch": Write, "pull": Write, "rebase": Write, "revert": Write, "init": Write, "mv": Write,
	"cordon": Write, "uncordon": Write, "drain": Write, "label": Write, "annotate": Write, "taint": Write,
	"rm": Delete, "rmi": Delete, "clean": Delete,
	"fetch": Unknown, "archive": Unknown, "exec": Unknown, "run": Unknown, "merge-base": Read, "merge-tree": Read,
}

// readCommand judges a call that runs a program by the known start of its command line.
func readCommand(e *Effect) *Effect {
	line := commandLine(e.Call)
	if len(line) > 2 && line[1] == "-c" && strings.HasSuffix(line[0], "sh") && !strings.ContainsAny(line[2], ";&|>`$") {
		line = strings.Fields(line[2])
	}
	kind, said := commandKind(line)
	if e.Kind |= kind; said != "" {
		e.What += " (" + said + ")"
	}
	return e
}

// commandLine returns the words of a command, with a hole for each that is not certain.
func commandLine(c *flow.Call) []string {
	spell := func(v *flow.Value) string {
		if maker := v.From(); maker != nil && maker.Name == "LookPath" {
			v = maker.Arg(0)
		}
		if texts := flow.DefaultTexts(v); len(texts) == 1 {
			return texts[0].String()
		}
		return flow.Hole
	}
	if firstString(c) == nil {
		return nil
	}
	line := []string{spell(firstString(c))}
	rest := c.Args[len(c.Args)-1]
	for i, list := range rest.Leaves() {
		// Of several lists, as after a conditional append, only the common start is certain.
		var args []string
		for _, item := range c.Items(list) {
			if word := spell(item.Value); c.Cond.Implies(item.When) || strings.HasPrefix(word, "-") && !strings.Contains(word, "dry-run") {
				args = append(args, word)
			} else {
				args = append(args, flow.Hole)
			}
		}
		if i == 0 {
			line = append(line, args...)
		}
		for j := 1; j < len(line); j++ {
			if j > len(args) || line[j] != args[j-1] {
				line[j] = flow.Hole
			}
		}
	}
	return line
}

// commandKind returns what a command does, and the words that tell.
func commandKind(line []string) (Kind, string) {
	if len(line) == 0 || strings.Contains(path.Base(line[0]), flow.Hole) {
		return Unknown, ""
	}
	program := path.Base(line[0])
	if kind := programs[program]; kind != 0 {
		return kind, program
	}
	if !managers[program] {
		return Unknown, program
	}
	for i := 1; i < len(line); i++ {
		word := line[i]
		switch {
		case word == "-C" || word == "-c" || word == "-n" || word == "--namespace" || word == "--context" || word == "--kubeconfig":
			i++
			continue
		case strings.HasPrefix(word, "-"):
			continue
		case strings.Contains(word, flow.Hole):
			return Unknown, program
		}
		first, _, _ := strings.Cut(word, "-")
		kind := cmp.Or(subcommands[word], subcommands[first], verbs[first])
		if kind&Changes != 0 && slices.ContainsFunc(line, isDryRunFlag) {
			kind = Read
		}
		if kind != 0 {
			return kind, program + " " + word
		}
	}
	return Unknown, program
}

func isDryRunFlag(word string) bool {
	return strings.HasPrefix(word, "--dry-run") && word != "--dry-run=none" && word != "--dry-run=false" || word == "--check" || word == "--help"
}
