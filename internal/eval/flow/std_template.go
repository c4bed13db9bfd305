package flow

import (
	"regexp"
	"strings"
)

func templateModels() map[string]Model {
	models := map[string]Model{}
	for _, pkg := range []string{"text/template", "html/template"} {
		models[pkg+".Template.Execute"], models[pkg+".Template.ExecuteTemplate"] = executeTemplate, executeTemplate
	}
	return models
}

var (
	action    = regexp.MustCompile(`(?s)\{\{.*?\}\}`)
	namePart  = regexp.MustCompile(`\w+`)
	anyMethod = regexp.MustCompile(`^\p{Lu}`)
)

// executeTemplate calls the own functions, and the methods of the data, that a template's text names.
// If the text is not known, it may call any of them.
func executeTemplate(m *Machine, c *Call) *Value {
	m.Default(c)
	var named []string
	var functions []Entry
	c.Walk(c.Receiver(), func(v *Value) bool {
		switch v.Kind {
		case String:
			named = append(named, namePart.FindAllString(strings.Join(action.FindAllString(v.Text, -1), " "), -1)...)
		case Map:
			entries, _ := c.Entries(v)
			functions = append(functions, entries...)
		default:
		}
		return v.Kind != Map
	})
	data, isNamed := c.Args[len(c.Args)-1], regexp.MustCompile("^("+strings.Join(named, "|")+")$")
	for _, entry := range functions {
		if fn := entry.Value.Unbox(); fn.Kind == Func && (named == nil || isNamed.MatchString(entry.Key.Text)) {
			m.CallBack(fn, c)
		}
	}
	for _, alt := range data.Options(m.site.Cond) {
		switch box := alt.Value; {
		case box.Kind != Box:
		case named != nil:
			m.runHooks(m.hooksOfType(box, box.Type, isNamed), c, data.Labels())
		case len(m.hooksOfType(box, box.Type, anyMethod)) > 0:
			m.gap("a template whose text is not known may call the methods of its data", false)
		}
	}
	return c.Result
}
