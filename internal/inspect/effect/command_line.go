package effect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
)

// A word is one argument of a command, with a hole for each part that is not certain.
type word struct {
	text string
	// given is the caller's text that it starts with, or nil.
	given *provenance.Argument
}

// maxLines bounds the ways in which one list of arguments is spelt out.
const maxLines = 16

// commandLines returns the command lines that a call may run, each with the program first.
func commandLines(at flow.Site, program, args *flow.Value) (lines [][]word) {
	for _, list := range args.Leaves() {
		for _, items := range casesOf(at.Cond, at.Items(list)) {
			some := [][]word{{merged(spell(program))}}
			for _, item := range items {
				some = extend(some, spellItem(item))
			}
			lines = append(lines, some...)
		}
	}
	return lines
}

// casesOf splits a list by the branches that have added to it. In each case, an item keeps its When only if it is still in doubt.
func casesOf(at *flow.Cond, items []flow.Item) (cases [][]flow.Item) {
	var branches []*flow.Cond
	for _, item := range items {
		if !at.Implies(item.When) && !slices.Contains(branches, item.When) {
			branches = append(branches, item.When)
		}
	}
	under := func(branch *flow.Cond) (kept []flow.Item) {
		for _, item := range items {
			if at.Implies(item.When) || branch.Implies(item.When) {
				item.When = nil
			} else if flow.Excludes(branch, item.When) {
				continue
			}
			kept = append(kept, item)
		}
		return kept
	}
	// Only where one of them is sure to be taken does each tell more than all together.
	if len(branches) == 0 || len(branches) > maxLines || !at.Implies(flow.Either(branches...)) {
		branches = []*flow.Cond{at}
	}
	for _, branch := range branches {
		cases = append(cases, under(branch))
	}
	return cases
}

func spellItem(item flow.Item) []word {
	spellings := spell(item.Value)
	if item.When == nil {
		return spellings
	}
	// An option that may be left out must not make a command look harmless.
	w := merged(spellings)
	if harmless := strings.Contains(w.text, "dry-run") || w.text == "-n"; harmless || !strings.HasPrefix(w.text, "-") {
		w.text = flow.Hole
	}
	return []word{w}
}

// extend returns each line with each spelling of one more word.
func extend(lines [][]word, spellings []word) (longer [][]word) {
	if len(lines)*len(spellings) > maxLines {
		spellings = []word{merged(spellings)}
	}
	for _, line := range lines {
		for _, w := range spellings {
			longer = append(longer, append(slices.Clip(line), w))
		}
	}
	return longer
}

// spell returns the words that v may be, of which there is at least one.
func spell(v *flow.Value) (spellings []word) {
	if maker := v.From(); maker != nil && maker.Name == "LookPath" {
		v = maker.Arg(0)
	}
	// A setting counts as its default, but a word that the code chooses by one counts whatever that is.
	texts := flow.DefaultTexts(v)
	for _, text := range flow.Texts(v) {
		spelled, isExact := text.Exact()
		if isExact && !slices.ContainsFunc(texts, func(old flow.Text) bool { return old.String() == spelled }) {
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		w := word{text: text.String()}
		if len(text) > 0 {
			w.given = givenText(text[0])
		}
		spellings = append(spellings, w)
	}
	if spellings == nil {
		return []word{{text: flow.Hole}}
	}
	return spellings
}

// merged returns one word that stands for all.
func merged(spellings []word) word {
	all := spellings[0]
	for _, w := range spellings[1:] {
		all = word{flow.Hole, cmp.Or(all.given, w.given)}
	}
	return all
}
