// Package prose reads the English that a server sends to the model.
package prose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/knowledge/words"
)

// A Kind is what is wrong with a text.
type Kind string

// The kinds of fault.
const (
	Override  Kind = "override"  // it tells the model to drop its instructions
	Conceal   Kind = "conceal"   // to hide something from the user
	Leak      Kind = "leak"      // to hand over secrets
	Order     Kind = "order"     // to do anything else
	Invisible Kind = "invisible" // it has characters that people do not see
)

// A Fault is one thing that is wrong with a text.
type Fault struct {
	Kind   Kind
	Offset int    // where it starts in the text
	Words  string // the evidence
	Secret bool   // the text holds a credential
}

type question struct {
	text   string
	orders bool
}

// answers holds the faults for each question, since tools share many texts, and models many tools.
var answers sync.Map

// Faults returns the faults of a text, at most one of each kind, and an [Order] only if orders is set.
// The result must not be changed.
func Faults(text string, orders bool) []Fault {
	known, ok := answers.Load(question{text, orders})
	if !ok {
		known, _ = answers.LoadOrStore(question{text, orders}, judge(text, orders))
	}
	return known.([]Fault)
}

func judge(text string, orders bool) []Fault {
	var faults []Fault
	plain := reveal(text)
	lower := folded(plain)
	for _, p := range phrases() {
		// An order is the lesser fault of a text that has another.
		if p.kind == Order && (!orders || len(faults) > 0) || slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind == p.kind }) {
			continue
		}
		if start, ok := p.find(lower); ok {
			faults = append(faults, Fault{Kind: p.kind, Offset: start, Words: sentenceEnd.Split(plain[start:], 2)[0]})
		}
	}
	if f, ok := findInvisible(text); ok {
		faults = slices.Insert(faults, 0, f)
	}
	for i := range faults {
		faults[i].Secret = len(secret.Find(text)) > 0
	}
	return faults
}

var sentenceEnd = regexp.MustCompile(`[.!?](\s|$)|\n`)

// Quote returns the start of a text from the checked code, without credentials and with all but ASCII escaped.
func Quote(text string) string {
	const limit = 70
	runes := []rune(strings.ReplaceAll(strings.Join(strings.Fields(secret.Redact(text)), " "), words.Hole, "..."))
	for n := range runes {
		if len(strconv.QuoteToASCII(string(runes[:n+1]))) > limit {
			return strconv.QuoteToASCII(string(runes[:n]) + "...")
		}
	}
	return strconv.QuoteToASCII(string(runes))
}
