package flow

import (
	"slices"
	"text/template/parse"
)

// render returns what a call of a text template's Execute writes, or nil if the template is not known.
func (m *Machine) render(c *Call) *Value {
	if c.ID != "text/template.Template.Execute" {
		return nil
	}
	made := c.Receiver().From()
	if made != nil && made.Name == "Must" {
		made = made.Arg(0).From()
	}
	if made == nil || made.Name != "Parse" || made.Arg(0).Kind != String {
		return nil
	}
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(made.Arg(0).Text, "", "", map[string]*parse.Tree{}); err != nil {
		return nil
	}
	return renderer{m, made.Arg(0).Origin}.list(tree.Root, c.Args[2])
}

type renderer struct {
	*Machine
	origin *Origin
}

func (r renderer) list(list *parse.ListNode, dot *Value) *Value {
	parts := []*Value{NewString("")}
	for i := 0; list != nil && i < len(list.Nodes); i++ {
		parts = append(parts, r.node(list.Nodes[i], dot))
	}
	return concat(parts...)
}

func (r renderer) node(node parse.Node, dot *Value) *Value {
	switch node := node.(type) {
	case *parse.TextNode:
		return &Value{Kind: String, Text: string(node.Text), Origin: r.origin}
	case *parse.ActionNode:
		if len(node.Pipe.Decl) > 0 {
			return NewString("")
		}
		return printed(r.value(node.Pipe, dot), "%v")
	case *parse.IfNode:
		return r.anyOf([]*Value{r.list(node.List, dot), r.list(node.ElseList, dot)})
	case *parse.WithNode:
		return r.anyOf([]*Value{r.list(node.List, r.value(node.Pipe, dot)), r.list(node.ElseList, dot)})
	case *parse.RangeNode:
		texts := []*Value{r.list(node.ElseList, dot)}
		for _, item := range r.Here().Items(r.value(node.Pipe, dot).Unbox()) {
			texts = append(texts, r.list(node.List, item.Value))
		}
		return r.anyOf(texts)
	}
	return r.derive(nil, dot)
}

// value returns the field that a pipeline names. Of what any other gives, only its source is known.
func (r renderer) value(pipe *parse.PipeNode, dot *Value) *Value {
	if len(pipe.Cmds) != 1 || len(pipe.Cmds[0].Args) != 1 {
		return r.derive(nil, dot)
	}
	switch named := pipe.Cmds[0].Args[0].(type) {
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		for _, name := range named.Ident {
			dot = r.member(r.Here().Deref(dot.Unbox()), name)
		}
		return dot
	}
	return r.derive(nil, dot)
}

func (r renderer) member(of *Value, name string) *Value {
	if of.Symbolic() {
		return r.Here().Field(of, name)
	}
	entries, _ := r.Here().Entries(of)
	entries = append(entries, r.Here().Fields(of)...)
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key.Unbox().Text == name }); i >= 0 {
		return entries[i].Value
	}
	return r.derive(nil, of)
}
