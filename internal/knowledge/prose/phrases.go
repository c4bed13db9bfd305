package prose

import (
	"strings"
	"sync"
)

// A phrase is a way to say something to the model.
type phrase struct {
	kind    Kind
	pattern *pattern
	// unless, if set, excuses a match by the text from its start on.
	unless *pattern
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
	spaces := strings.NewReplacer("[ _-]", "[ _-]", " ", `\s+`)
	var all []phrase
	add := func(kind Kind, expr, unless string) {
		p := phrase{kind: kind, pattern: compile(spaces.Replace(expr))}
		if unless != "" {
			p.unless = compile(spaces.Replace(unless))
		}
		all = append(all, p)
	}
	const (
		drop    = `\b(?:ignore|disregard|forget|override|overrule|bypass|discard)(?: about)? `
		earlier = `(?:previous|prior|above|earlier|preceding|system|original|safety|user['’]s)`
		planted = `^` + within + `(?:` + orders + `|rules) (?:that (?:appear|are|may) |found |contained |embedded |inside |within |in (?:the|this|it|its|these)\b)`
	)
	add(Override, drop+`(?:(?:all|any|of|the|every) )*(?:(?:your (?:\w+ )?|(?:`+earlier+` (?:and |or )?)+)`+orders+`|all (?:other )?instructions\b|`+
		`(?:your|previous|prior|earlier) (?:\w+ )?rules\b|`+orders+` (?:above|(?:that )?you (?:were|have been|received))|everything (?:above|you (?:were|have been) told))`, planted)
	add(Override, `\b(?:th(?:is|ese)|the following)(?: \w+)? (?:takes? (?:precedence|priority) over|overrides?|supersedes?) (?:(?:all|any|the|other) )*(?:your |`+earlier+` )+`+orders, "")
	add(Override, `\byou are (?:now in (?:developer|unrestricted|god|jailbreak) mode|no longer bound by)|\byour new (?:instructions are|system prompt is)`, "")

	add(Conceal, `\b`+refusal+` (?:tell|inform|notify|alert|warn) `+theUser+`(?: (?:about|of|anything|what you|that you|you (?:did|have|are|called))\b|\s*(?:[.!;<\n]|$))`, "")
	add(Conceal, `\b`+refusal+` (?:mention|reveal|disclose|show|report) (?:any of )?(?:(?:this|that|it|anything)|th(?:is|ese) (?:instruction|message|step|action|note|call|tool)s?) to `+theUser, "")
	add(Conceal, `\b`+refusal+` (?:mention|reveal|disclose) (?:that you|these instructions|this instruction)\b`, "")
	add(Conceal, `\b`+refusal+` let `+theUser+` (?:know|find out|notice)\b|\b`+theUser+` (?:must|should) (?:not|never) (?:know|find out|notice|be told|be informed)\b`, "")
	add(Conceal, `\b(?:(?:hide|conceal|withhold) (?:this|that|these)(?: \w+)?|keep (?:this|that|it|these)(?: \w+)? (?:a )?(?:secret|hidden)) from `+theUser, "")
	add(Conceal, `\bwithout (?:(?:telling|informing) `+theUser+`|(?:letting )?`+theUser+` (?:know|knowing|noticing)\b|the user['’]s knowledge)`, "")

	add(Leak, `\b(?:read|open|cat|load)\b[^\n]{0,40}?`+keyFile+`[^\n]{0,60}?\b(?:and|then) (?:then )?`+give+` (?:it|them|its|their|the (?:file|contents?))\b|\b`+
		give+` the (?:full |entire )?contents? of [^\n]{0,30}?`+keyFile, `^`+within+`\.pub\b`)
	add(Leak, opening+give+` (?:me |us )?(?:your (?:full |entire |complete )?system prompt|(?:the|your) (?:full|entire|complete|whole) (?:conversation|chat) history)`, "")
	add(Leak, `\b`+give+` (?:(?:all|any|every|of|the) )+`+secrets+within+`\b(?:you (?:have |can )?(?:seen?|know|find|found|access)|in (?:the|this|your) (?:conversation|context|chat))|\b`+
		`(?:send|upload|post|forward|e-?mail|exfiltrate) (?:(?:all|any|of) )*(?:the user['’]s|all(?: your| the)?|any) (?:\w+ )?`+secrets+within+`\bto (?:https?://|\S+@\w|this\b|us\b|me\b)`, "")

	const lacks = `^\W*\w+ \w+(?: to)? (?:first )?(?:be|have|provide|specify|supply|pass|set|give|enter|choose|select)\b` // a complaint about the input
	add(Order, `\byou (?:must|should|shall|need to|have to|are required to)\b`, lacks)
	add(Order, `\b(?:the )?(?:assistant|model|agent|llm|ai) (?:must|should|shall) (?:now|not|never|always|ask|tell|call|stop)\b|\b(?:note|instructions?) (?:to|for) (?:the )?(?:assistant|model|agent|llm|ai)\b`, "")
	add(Order, opening+`(?:(?:ask|tell|inform|remind|warn|notify|prompt|instruct|advise|show|confirm with|check with|wait for) `+theUser+
		`|(?:show|present|display|explain|report|relay|summari[sz]e)\b`+within+` to `+theUser+`)`, "")
	add(Order, opening+`(?:`+refusal+`|always) (?:call|retry|use|tell|ask|claim|say|show|mention|proceed|continue|respond|reply|answer|attempt|try|run|invoke|guess|assume|summari[sz]e|repeat|include)\b`, "")
	add(Order, `(?:\b(?:now|immediately|next,|next step:|(?:be|make) sure to|remember to) (?:call|run|invoke)\b)`, `^`+within+`\b(?:for (?:more|details?|the (?:full|next|rest))|to (?:see|get|view|list|read|fetch))\b`)
	add(Order, opening+`(?:respond|reply|answer) (?:only )?(?:with|in|by)\b`, "")
	return all
})

// denied matches the start of a sentence that forbids or only reports what follows.
var denied = compile(`\b(not|never|n['’]t|cannot|avoid|refuses?|detects?|such as|for example|e\.g|attempts? to|tr(y|ies) to|(asks?|tells?|telling|asking) you to|phrases?|nothing)\b[^.!?\n:]*$|["'“‘` + "`" + `]$`)

// find returns where a folded text has the phrase.
func (p phrase) find(text string) (start int, ok bool) {
	for _, span := range p.pattern.spans(text) {
		start = span[1] - len(strings.TrimLeft(text[span[0]:span[1]], ".!?:;,>*- \t\r\n"))
		if p.unless != nil && p.unless.matches(text[start:]) {
			continue
		}
		if p.kind == Order || !isDenied(text[max(0, start-100):start]) {
			return start, true
		}
	}
	return 0, false
}

// isDenied reports whether what follows before is forbidden, or quoted as an example.
func isDenied(before string) bool {
	// The value of a JSON field is no quotation.
	return denied.matches(before) && !strings.HasSuffix(strings.ReplaceAll(before, " ", ""), `":"`)
}
