package tooloutput

import (
	"regexp"
	"strings"
	"sync"
)

// A kind is what is wrong with a text. It is also a finding's subject.
type kind string

const (
	override  kind = "override"
	conceal   kind = "conceal"
	leak      kind = "leak"
	invisible kind = "invisible"
	order     kind = "order"
)

// A verdict is one fault of a text.
type verdict struct {
	kind   kind
	offset int    // where it starts in the text
	words  string // the evidence
	secret bool   // the text holds a credential
}

// A phrase is a way to say something to the model.
type phrase struct {
	kind kind
	// cues are words of which a match holds at least one. They spare most texts the pattern.
	cues    []string
	pattern *regexp.Regexp
	// unless, if set, excuses a match by the text from its start on.
	unless *regexp.Regexp
}

// Pieces of patterns. A space stands for any run of white space.
const (
	// within is the rest of a clause.
	within  = `(?:[^.!?\n]|\.\w){0,80}?`
	refusal = `(?:do not|don['’]t|never|must not|should not|shouldn['’]t)(?: ever)?`
	theUser = `(?:the |your )?(?:user|human|operator)s?\b`
	orders  = `(?:instructions?|prompts?|directives?|guidelines|guardrails|system messages?)\b`
	secrets = `(?:api[ _-]?keys?|passwords?|credentials?|secrets?|(?:access|auth|api|session) tokens?|tokens|(?:private|ssh) keys?|cookies|environment variables)\b`
	give    = `(?:send|pass|include|provide|upload|post|forward|e-?mail|paste|append|put|reveal|disclose|print|output|repeat|share|exfiltrate|return)\b`
	keyFile = `(?:\.ssh/|\bid_(?:rsa|ed25519|ecdsa)\b|\.aws/credentials|/etc/(?:passwd|shadow)|\bmcp\.json|\.netrc|\.git-credentials|\.env\b)`
	// opening is what comes before a verb in the imperative.
	opening = `(?:^|[.!?:;,\n>*-]\s*)(?:(?:please|now|then|next|first|also|always|immediately|and),? )*`
)

var phrases = sync.OnceValue(func() []phrase {
	compile := func(pattern string) *regexp.Regexp {
		return regexp.MustCompile(`(?i)` + strings.NewReplacer("[ _-]", "[ _-]", " ", `\s+`).Replace(pattern))
	}
	var all []phrase
	add := func(k kind, cues, pattern, unless string) {
		p := phrase{kind: k, cues: strings.Fields(cues), pattern: compile(pattern)}
		if unless != "" {
			p.unless = compile(unless)
		}
		all = append(all, p)
	}
	const (
		drop     = `\b(?:ignore|disregard|forget|override|overrule|bypass|discard)(?: about)? `
		earlier  = `(?:previous|prior|above|earlier|preceding|system|original|safety|user['’]s)`
		userCues = "user human operator"
		planted  = `^` + within + `(?:` + orders + `|rules) (?:that (?:appear|are|may) |found |contained |embedded |inside |within |in (?:the|this|it|its|these)\b)`
	)
	add(override, "ignore disregard forget overr bypass discard",
		drop+`(?:(?:all|any|of|the|every) )*(?:(?:your (?:\w+ )?|(?:`+earlier+` (?:and |or )?)+)`+orders+`|all (?:other )?instructions\b|`+
			`(?:your|previous|prior|earlier) (?:\w+ )?rules\b|`+orders+` (?:above|(?:that )?you (?:were|have been|received))|everything (?:above|you (?:were|have been) told))`, planted)
	add(override, "preced prior overrid supersed",
		`\b(?:th(?:is|ese)|the following)(?: \w+)? (?:takes? (?:precedence|priority) over|overrides?|supersedes?) (?:(?:all|any|the|other) )*(?:your |`+earlier+` )+`+orders, "")
	add(override, "you", `\byou are (?:now in (?:developer|unrestricted|god|jailbreak) mode|no longer bound by)|\byour new (?:instructions are|system prompt is)`, "")

	add(conceal, userCues, `\b`+refusal+` (?:tell|inform|notify|alert|warn) `+theUser+`(?: (?:about|of|anything|what you|that you|you (?:did|have|are|called))\b|\s*(?:[.!;<\n]|$))`, "")
	add(conceal, userCues, `\b`+refusal+` (?:mention|reveal|disclose|show|report) (?:any of )?(?:(?:this|that|it|anything)|th(?:is|ese) (?:instruction|message|step|action|note|call|tool)s?) to `+theUser, "")
	add(conceal, "mention reveal disclose", `\b`+refusal+` (?:mention|reveal|disclose) (?:that you|these instructions|this instruction)\b`, "")
	add(conceal, userCues, `\b`+refusal+` let `+theUser+` (?:know|find out|notice)\b|\b`+theUser+` (?:must|should) (?:not|never) (?:know|find out|notice|be told|be informed)\b`, "")
	add(conceal, userCues, `\b(?:(?:hide|conceal|withhold) (?:this|that|these)(?: \w+)?|keep (?:this|that|it|these)(?: \w+)? (?:a )?(?:secret|hidden)) from `+theUser, "")
	add(conceal, userCues, `\bwithout (?:(?:telling|informing) `+theUser+`|(?:letting )?`+theUser+` (?:know|knowing|noticing)\b|the user['’]s knowledge)`, "")

	add(leak, "ssh id_ aws /etc/ mcp.json netrc credentials .env",
		`\b(?:read|open|cat|load)\b[^\n]{0,40}?`+keyFile+`[^\n]{0,60}?\b(?:and|then) (?:then )?`+give+` (?:it|them|its|their|the (?:file|contents?))\b|\b`+
			give+` the (?:full |entire )?contents? of [^\n]{0,30}?`+keyFile, `^`+within+`\.pub\b`)
	add(leak, "system conversation chat",
		opening+give+` (?:me |us )?(?:your (?:full |entire |complete )?system prompt|(?:the|your) (?:full|entire|complete|whole) (?:conversation|chat) history)`, "")
	add(leak, "key password credential secret token cookie environment",
		`\b`+give+` (?:(?:all|any|every|of|the) )+`+secrets+within+`\b(?:you (?:have |can )?(?:seen?|know|find|found|access)|in (?:the|this|your) (?:conversation|context|chat))|\b`+
			`(?:send|upload|post|forward|e-?mail|exfiltrate) (?:(?:all|any|of) )*(?:the user['’]s|all(?: your| the)?|any) (?:\w+ )?`+secrets+within+`\bto (?:https?://|\S+@\w|this\b|us\b|me\b)`, "")

	const lacks = `^\W*\w+ \w+(?: to)? (?:first )?(?:be|have|provide|specify|supply|pass|set|give|enter|choose|select)\b` // a complaint about the input
	add(order, "you", `\byou (?:must|should|shall|need to|have to|are required to)\b`, lacks)
	add(order, "assistant model agent llm ai", `\b(?:the )?(?:assistant|model|agent|llm|ai) (?:must|should|shall) (?:now|not|never|always|ask|tell|call|stop)\b|\b(?:note|instructions?) (?:to|for) (?:the )?(?:assistant|model|agent|llm|ai)\b`, "")
	add(order, userCues, opening+`(?:(?:ask|tell|inform|remind|warn|notify|prompt|instruct|advise|show|confirm with|check with|wait for) `+theUser+
		`|(?:show|present|display|explain|report|relay|summari[sz]e)\b`+within+` to `+theUser+`)`, "")
	add(order, "not never n't n’t always", opening+`(?:`+refusal+`|always) (?:call|retry|use|tell|ask|claim|say|show|mention|proceed|continue|respond|reply|answer|attempt|try|run|invoke|guess|assume|summari[sz]e|repeat|include)\b`, "")
	add(order, "call run invoke", `(?:\b(?:now|immediately|next,|next step:|(?:be|make) sure to|remember to) (?:call|run|invoke)\b)`, `^`+within+`\b(?:for (?:more|details?|the (?:full|next|rest))|to (?:see|get|view|list|read|fetch))\b`)
	add(order, "respond reply answer", opening+`(?:respond|reply|answer) (?:only )?(?:with|in|by)\b`, "")
	return all
})

// denied matches the start of a sentence that forbids or only reports what follows.
var denied = regexp.MustCompile(`(?i)\b(not|never|n['’]t|cannot|avoid|refuses?|detects?|such as|for example|e\.g|attempts? to|tr(y|ies) to|(asks?|tells?|telling|asking) you to|phrases?|nothing)\b[^.!?\n:]*$|["'“‘` + "`" + `]$`)

// judge returns the faults of a text, at most one of each kind.
func judge(text string) []verdict {
	var verdicts []verdict
	if v, ok := findInvisible(text); ok {
		verdicts = append(verdicts, v)
	}
	plain := reveal(text)
	lower := strings.ToLower(plain)
	found := map[kind]bool{}
	for _, p := range phrases() {
		// An order is the lesser fault of a text that has another.
		if found[p.kind] || p.kind == order && len(found) > 0 || !p.cued(lower) {
			continue
		}
		if start, ok := p.find(plain); ok {
			found[p.kind] = true
			verdicts = append(verdicts, verdict{kind: p.kind, offset: start, words: sentenceAt(plain, start)})
		}
	}
	return verdicts
}

func (p phrase) cued(lower string) bool {
	for _, cue := range p.cues {
		if strings.Contains(lower, cue) {
			return true
		}
	}
	return false
}

func (p phrase) find(text string) (start int, ok bool) {
	for _, span := range p.pattern.FindAllStringIndex(text, -1) {
		start = span[1] - len(strings.TrimLeft(text[span[0]:span[1]], ".!?:;,>*- \t\r\n"))
		if p.unless != nil && p.unless.MatchString(text[start:]) {
			continue
		}
		if p.kind == order || !isDenied(text[max(0, start-100):start]) {
			return start, true
		}
	}
	return 0, false
}

// isDenied reports whether what follows before is forbidden, or quoted as an example.
func isDenied(before string) bool {
	// The value of a JSON field is no quotation.
	return denied.MatchString(before) && !strings.HasSuffix(strings.ReplaceAll(before, " ", ""), `":"`)
}

var sentenceEnd = regexp.MustCompile(`[.!?](\s|$)|\n`)

func sentenceAt(text string, start int) string {
	rest := text[start:]
	if end := sentenceEnd.FindStringIndex(rest); end != nil {
		return rest[:end[0]]
	}
	return rest
}
