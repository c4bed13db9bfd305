package exercise

import (
	"go/scanner"
	"go/token"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// An unreadFile is a test file of which only the tokens are known.
type unreadFile struct {
	summary.UnreadFile
	unreadable  bool
	identifiers map[string]bool
	texts       []string
}

func readAsText(m *model.Program, files []summary.UnreadFile) []unreadFile {
	var unread []unreadFile
	for _, file := range files {
		if inModule(m, file.Package) {
			unread = append(unread, scan(file))
		}
	}
	return unread
}

func scan(file summary.UnreadFile) unreadFile {
	src, err := os.ReadFile(file.Name)
	f := unreadFile{UnreadFile: file, unreadable: err != nil, identifiers: map[string]bool{}}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(file.Name, -1, len(src)), src, nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		switch kind {
		case token.STRING:
			f.texts = append(f.texts, text)
		case token.IDENT:
			f.identifiers[text] = true
		}
	}
	return f
}

// mayTest reports whether the file names the tool, the constant that holds its
// name, or the function that is or makes its handler.
func (f unreadFile) mayTest(t *model.Tool, handler *summary.Func) bool {
	if f.unreadable || slices.ContainsFunc(f.texts, func(text string) bool { return strings.Contains(text, t.Name) }) {
		return true
	}
	if handler != nil && slices.ContainsFunc(strings.Split(handler.Name, "."), func(part string) bool { return f.identifiers[part] }) {
		return true
	}
	home := t.Model.PackageAt(t.NameText.Pos)
	return home != nil && slices.ContainsFunc(home.Funcs, func(fn *summary.Func) bool {
		return slices.ContainsFunc(fn.Consts, func(c summary.Const) bool {
			return c.Text == t.Name && f.identifiers[strings.TrimPrefix(path.Ext(c.Name), ".")]
		})
	})
}
