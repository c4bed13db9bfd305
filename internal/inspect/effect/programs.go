package effect

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/model"
)

//go:embed commands.txt
var commandsText string

// A program is what commands.txt says of one.
type program struct {
	values  []string // the options that take the next word
	joined  bool     // "-ab" is "-a -b"
	flags   []string // if it has any, all other options take the next word
	wraps   []string // the subcommands whose later operands are for another program
	harmful string
	phrases []phrase
}

// A phrase tells what the commands that fit it do.
type phrase struct {
	kind              model.EffectKind
	operands, options []string
}

// givenOption stands among a command's options for one that the caller may choose.
const givenOption = "<option>"

var programs = sync.OnceValue(func() map[string]*program {
	all, err := parsePrograms(commandsText)
	if err != nil {
		panic(err)
	}
	return all
})

func parsePrograms(text string) (map[string]*program, error) {
	all := map[string]*program{}
	for _, section := range table.Sections(text, "program") {
		p := new(program)
		for _, line := range section.Lines {
			switch line.Head {
			case "values":
				p.values = append(p.values, strings.Fields(line.Rest)...)
				continue
			case "flags":
				p.flags = strings.Fields(line.Rest)
				continue
			case "wraps":
				p.wraps = strings.Fields(line.Rest)
				continue
			case "harmful":
				p.harmful = strings.TrimSpace(line.Rest)
				continue
			case "letters":
				p.joined = true
				continue
			}
			m, err := effectword.Parse(line.Head)
			if err != nil {
				return nil, fmt.Errorf("commands.txt:%d: %w", line.Number, err)
			}
			for said := range strings.SplitSeq(line.Rest, ",") {
				p.phrases = append(p.phrases, parsePhrase(m.Kind, said))
			}
		}
		for _, name := range section.Names {
			all[name] = p
		}
	}
	return all, nil
}

func parsePhrase(kind model.EffectKind, text string) phrase {
	ph := phrase{kind: kind}
	for glob := range strings.FieldsSeq(text) {
		if strings.HasPrefix(glob, "-") || glob == givenOption {
			ph.options = append(ph.options, glob)
		} else {
			ph.operands = append(ph.operands, glob)
		}
	}
	return ph
}

// judge returns what the program does with some arguments, and the operands that tell. It accepts nil.
func (p *program) judge(args []word, asOptions bool) (model.EffectKind, []string) {
	if p == nil {
		return model.Unknown, nil
	}
	operands, options := p.split(args, asOptions)
	kind, said := p.match(operands, options)
	// "git branch X" makes a branch, but not if X turns out to be an option of the server's, or to be left out.
	certain := slices.DeleteFunc(slices.Clone(args), func(w word) bool { return w.text == flow.Hole && w.given == nil })
	if without, _ := p.match(p.split(certain, asOptions)); kind&model.Changes != 0 && without == model.Read {
		return model.Unknown, said
	}
	return kind, said
}

func (p *program) match(operands, options []string) (model.EffectKind, []string) {
	for _, ph := range p.phrases {
		lacks := func(glob string) bool {
			return !slices.ContainsFunc(options, func(option string) bool { return table.Matches(glob, option) })
		}
		if n, fits := fit(ph.operands, operands); fits && !slices.ContainsFunc(ph.options, lacks) {
			return ph.kind, operands[:n]
		}
	}
	if len(operands) > 0 && !strings.Contains(operands[0], flow.Hole) {
		return model.Unknown, operands[:1]
	}
	return model.Unknown, nil
}

// split tells operands from options. An option with a value is there both alone and as "option=value".
func (p *program) split(args []word, asOptions bool) (operands, options []string) {
	ended := false
	for i := 0; i < len(args); i++ {
		switch text := args[i].text; {
		case ended:
			operands = append(operands, text)
		case text == "--" || text == "--end-of-options":
			ended = true
		case slices.Contains(p.values, text) && i+1 < len(args):
			i++
			options = append(options, text, text+"="+args[i].text)
		case strings.HasPrefix(text, "-"):
			options = append(append(options, text), p.lettersOf(text)...)
		default:
			if operands = append(operands, text); asOptions && args[i].given != nil {
				options = append(options, givenOption)
			}
		}
	}
	return operands, options
}

// lettersOf returns the options that a word joins. What follows one that takes a value is that value.
func (p *program) lettersOf(text string) (options []string) {
	for _, letter := range text[1:] {
		if !p.joined || !unicode.IsLetter(letter) {
			break
		}
		if options = append(options, "-"+string(letter)); slices.Contains(p.values, options[len(options)-1]) {
			break
		}
	}
	return options
}

// fit reports whether operands start as globs say, and how many of them that takes.
func fit(globs, operands []string) (n int, fits bool) {
	switch {
	case len(globs) == 0:
		return 0, true
	case globs[0] == "$":
		return 0, len(operands) == 0
	case globs[0] == "...":
		if n, fits = fit(globs[1:], operands); fits {
			return n, true
		}
	case len(operands) > 0 && table.Matches(globs[0], operands[0]):
		globs = globs[1:]
	default:
		return 0, false
	}
	// An operand that is not known may be any subcommand.
	if len(operands) == 0 || strings.HasPrefix(operands[0], flow.Hole) {
		return 0, false
	}
	n, fits = fit(globs, operands[1:])
	return n + 1, fits
}
