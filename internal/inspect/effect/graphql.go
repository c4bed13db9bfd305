package effect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

var (
	// graphQLNoise matches strings and comments.
	graphQLNoise = regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\\n]|\\.)*"|#[^\n]*`)
	graphQLToken = regexp.MustCompile(`[@$]?\w+|[^\s,]`)
	// graphQLStart matches the start of an operation or a fragment.
	graphQLStart = regexp.MustCompile(`^\s*(?:(?:query|mutation|subscription)\b\s*[\w\x00]*\s*[({@]|fragment\s+\w+\s+on\s|\{\s*\w+\s*[\w({}:,])`)
)

// documentKind returns what the operations of a GraphQL document do. It is zero for any other text.
func documentKind(text string) (kind model.EffectKind) {
	text = graphQLNoise.ReplaceAllString(text, " ")
	if !graphQLStart.MatchString(text) {
		return 0
	}
	tokens := graphQLToken.FindAllString(text, -1)
	keyword, depth := "", 0
	for i, token := range tokens {
		switch {
		case token == "{" || token == "(":
			if depth++; depth == 1 && keyword != "fragment" && keyword != "mutation" {
				kind |= model.Read
			}
		case token == "}" || token == ")":
			if depth--; depth == 0 && token == "}" {
				keyword = ""
			}
		case depth == 0 && keyword == "":
			keyword = token
		case depth == 1 && keyword == "mutation" && isSelected(tokens, i):
			kind |= mutationKind(token)
		}
	}
	return kind
}

// isSelected reports whether token i names a field, rather than a variable, its type or an alias.
func isSelected(tokens []string, i int) bool {
	opener := slices.IndexFunc(tokens[i:], func(token string) bool { return token == "(" || token == ")" || token == "{" || token == "}" })
	isVariable := opener >= 0 && tokens[i+opener] == ")"
	isAlias := i+1 < len(tokens) && tokens[i+1] == ":"
	return !isVariable && !isAlias
}

func mutationKind(field string) model.EffectKind {
	switch {
	case field == flow.Hole || field == ".": // a fragment may hold any field
		return model.Write | model.Unknown
	case verbOf(field) == model.Delete:
		return model.Delete
	}
	return model.Write
}

// kindOfAny judges some alternatives. One that judge gives zero for makes the others unknown.
func kindOfAny[T any](alternatives []T, judge func(T) model.EffectKind) (kind model.EffectKind) {
	isOther := false
	for _, alternative := range alternatives {
		one := judge(alternative)
		kind, isOther = kind|one, isOther || one == 0
	}
	if kind != 0 && isOther {
		kind |= model.Unknown
	}
	return kind
}

// documentsKind judges the texts that v, which may be nil, can be. It is zero if none is a document.
func documentsKind(v *flow.Value) model.EffectKind { return kindOfAny(spellings(v), documentKind) }

// graphQLKind judges a request by the GraphQL document in its body. It returns zero if there is none.
func graphQLKind(c *flow.Call, messages []message) model.EffectKind {
	return kindOfAny(messages, func(m message) model.EffectKind { return m.documentKind(c) })
}

// documentKind is zero for a message with fields that GraphQL lacks, such as one that saves a query.
func (m message) documentKind(c *flow.Call) model.EffectKind {
	if m == nil {
		return documentsWithin(c.Site, bodyOf(c))
	}
	for key := range m {
		if !names.GraphQLField.In(key) {
			return 0
		}
	}
	if kind := documentsKind(m["query"]); kind != 0 || m["query"] == nil {
		return kind
	}
	return documentsWithin(c.Site, m["query"])
}

// keywordStart matches an operation that starts with its keyword, alone or in JSON.
var keywordStart = regexp.MustCompile(`^\s*(?:\{\s*"query"\s*:\s*"\s*)?((?:query|mutation)\b\s*\w*\s*[({](?s:.*))`)

// documentsWithin finds the documents that a value is made from, in some way that is not known.
func documentsWithin(at flow.Site, body *flow.Value) (kind model.EffectKind) {
	at.Walk(body, func(v *flow.Value) bool {
		if v.Kind == flow.String && (strings.Contains(v.Text, "query") || strings.Contains(v.Text, "mutation")) {
			if match := keywordStart.FindStringSubmatch(v.Text); match != nil && strings.HasPrefix(match[1], "mutation") {
				kind |= model.Write | documentKind(match[1])&model.Delete
			} else if match != nil {
				kind |= model.Read
			}
		}
		// What an earlier request answered, or a setting was read from, is not part of this one's document.
		return !v.Type.Is("context.Context") && v.Kind != flow.Setting && v.Kind != flow.Field &&
			(v.Kind != flow.Result || !v.Type.Is("net/http.Response"))
	})
	return kind
}

// graphQLClientKind judges a call that hands a document to a GraphQL client, as a text or in a request. It is zero for any other call.
func graphQLClientKind(c *flow.Call) (kind model.EffectKind) {
	said := words.Split(c.Name)
	onlyRuns := !slices.ContainsFunc(said, func(word string) bool { return !names.Plumbing[word] && !names.RunsDocument[word] })
	if !onlyRuns || !names.GraphQL.In(c.Pkg+"."+c.Recv) {
		return 0
	}
	documents := argsOfType(c, isString)
	for _, request := range argsOfType(c, func(t *summary.Type) bool { return t.Deref().Name == "Request" }) {
		for _, leaf := range request.Leaves() {
			if maker := leaf.From(); maker != nil && maker.Name == "NewRequest" {
				documents = append(documents, maker.Arg(0))
			} else {
				documents = append(documents, c.Field(leaf, "Query"))
			}
		}
	}
	for _, document := range documents {
		kind |= documentsKind(document)
	}
	if kind == 0 && len(documents) > 0 {
		return model.Unknown
	}
	return kind
}

// mutationDeletes reports whether a typed GraphQL client is given an input such as DeleteIssueInput.
func mutationDeletes(c *flow.Call) bool {
	return slices.ContainsFunc(c.Params(), func(arg *flow.Value) bool {
		t := flow.DynamicType(arg).Deref()
		return t != nil && strings.HasSuffix(t.Name, "Input") && words.First(t.Name) == "delete"
	})
}
