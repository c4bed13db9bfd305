package args

type Scope struct {
	Org string `json:"org" jsonschema:"minLength=1"` // want `tag-refused: tool "issues" \(and 1 more\)`
}
