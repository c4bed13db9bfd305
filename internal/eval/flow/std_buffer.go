package flow

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// bufferText names the pretend field in which a buffer holds what was written to it.
const bufferText = "text"

func bufferModels() map[string]Model {
	write := func(m *Machine, c *Call) *Value { return writeText(m, c, c.Args[1]) }
	models := map[string]Model{
		"bytes.NewBuffer": newBuffer, "bytes.NewBufferString": newBuffer, "bytes.Buffer.Bytes": readText,
		"encoding/json.Indent": write, "encoding/json.Compact": write, "encoding/json.HTMLEscape": write,
	}
	for _, buffer := range []string{"strings.Builder", "bytes.Buffer"} {
		models[buffer+".WriteString"], models[buffer+".Write"] = write, write
		models[buffer+".WriteByte"], models[buffer+".WriteRune"] = writeCharacter, writeCharacter
		models[buffer+".String"], models[buffer+".Reset"] = readText, emptyBuffer
	}
	return models
}

func newBuffer(m *Machine, c *Call) *Value {
	buffer := m.NewVariable(c.Sig.TypeOf(c.Sig.Results[0]).Elem()).Pointer()
	if first := c.Args[0]; first.Kind != List || len(first.list()) > 0 {
		writeTo(m, buffer, first)
	}
	return buffer
}

func emptyBuffer(m *Machine, c *Call) *Value {
	if content := contentOf(c.Args[0]); content != nil {
		m.Set(content, unset)
	}
	return nil
}

// contentOf returns the pretend field of the buffer that v points to, or nil.
func contentOf(v *Value) *Object {
	if v = v.Unbox(); v.Kind == Pointer && (v.Obj.Type.Is("strings.Builder") || v.Obj.Type.Is("bytes.Buffer")) {
		return v.Obj.Child(bufferText)
	}
	return nil
}

// contentBehind is like [contentOf] for a writer that may wrap the buffer. It also reports whether text gets there as it is.
func contentBehind(writer *Value) (content *Object, unchanged bool) {
	maker := writer.Unbox().From()
	if maker == nil || !wrapsWriter(maker) {
		return contentOf(writer), true
	}
	content, unchanged = contentBehind(maker.Arg(writerIndex(maker)))
	return content, unchanged && (maker.Pkg == "bufio" || maker.Pkg == "text/tabwriter")
}

func wrapsWriter(c *Call) bool { return strings.HasPrefix(c.Name, "New") && writerIndex(c) >= 0 }

// writerIndex returns that of the first parameter which a function writes to, or -1.
func writerIndex(c *Call) int {
	if c.Sig == nil {
		return -1
	}
	return slices.IndexFunc(c.Sig.Members, func(param summary.Member) bool {
		t := c.Sig.TypeOf(param)
		return t.Is("bytes.Buffer") || t.Is("strings.Builder") || t.Pkg == "io" && strings.Contains(t.Name, "Write")
	})
}

func writeText(m *Machine, c *Call, text *Value) *Value {
	writeTo(m, c.Args[0], text)
	return nil
}

func writeTo(m *Machine, writer, text *Value) {
	content, unchanged := contentBehind(writer)
	if content == nil {
		return
	} else if !unchanged {
		text = m.derive(nil, text)
	}
	m.Set(content, concat(content.read(m.now(), m.site.Cond), text))
}

func writeCharacter(m *Machine, c *Call) *Value {
	if r := c.Args[1]; r.Kind == Int {
		return writeText(m, c, derived(NewString(string(rune(r.Int))), r))
	}
	return writeText(m, c, printed(c.Args[1], "%c"))
}

func readText(m *Machine, c *Call) *Value { return m.textIn(c.Args[0]) }

// textIn returns what a buffer holds, or nil if that is nothing in sight or v is no buffer.
func (m *Machine) textIn(v *Value) *Value {
	if content := contentOf(v); content != nil {
		if text := content.read(m.now(), m.site.Cond); text.Kind != Zero {
			return soften(text) // other code may have written to it too
		}
	}
	return nil
}

// readBuffers gives a library that has no model a reader of what each buffer holds now, in its place.
func (m *Machine) readBuffers(c *Call) {
	isBuffer := func(v *Value) bool { return contentOf(v) != nil }
	written := writerIndex(c)
	for i, arg := range c.Args {
		isWritten := written >= 0 && arg == c.Arg(written) || i == 0 && c.Name == "ReadFrom"
		if isWritten || !isBuffer(arg) && (arg.Kind != Choice || !slices.ContainsFunc(arg.Leaves(), isBuffer)) {
			continue
		}
		c.Args = slices.Clone(c.Args)
		c.Args[i] = eachOrNil(arg, c.Cond, func(buffer *Value) *Value {
			if text := m.textIn(buffer); text != nil {
				return m.pretend("bytes", "NewReader", text)
			}
			return buffer
		})
	}
}

// writeBuffer adds what such a library writes to a buffer. It returns the argument that leads to that, or nil.
func (m *Machine) writeBuffer(c *Call) *Value {
	writer := c.Receiver()
	if i := writerIndex(c); i >= 0 {
		writer = c.Arg(i)
	} else if contentOf(writer) != nil && c.Name != "ReadFrom" {
		return nil
	}
	content, _ := contentBehind(writer)
	if content == nil {
		return nil
	}
	if written := m.writtenTo(c, writer); written != nil {
		m.Set(content, concat(content.read(m.now(), m.site.Cond), written))
	}
	return writer
}

// writtenTo returns what a call adds to a buffer through a writer, or nil if it only sets that up or flushes it.
func (m *Machine) writtenTo(c *Call, writer *Value) *Value {
	_, unchanged := contentBehind(writer)
	if text := m.render(c); text != nil && unchanged {
		return text
	}
	source := c.Args[len(c.Args)-1]
	reader := source.Unbox().From()
	copiesText := (c.ID == "io.Copy" || c.Name == "ReadFrom") && reader != nil && reader.Name == "NewReader"
	switch {
	case wrapsWriter(c), writer == c.Receiver() && (len(c.Args) == 1 || strings.HasPrefix(c.Name, "Set")):
		return nil
	case c.Recv == "Encoder" && c.Name == "Encode":
		return m.pretend(c.Pkg, "Marshal", source)
	case unchanged && (c.Name == "Write" || c.Name == "WriteString"):
		return source
	case unchanged && copiesText:
		return reader.Arg(0)
	case c.ID == "encoding/csv.Writer.Write":
		return joinItems(m, source, NewString(","))
	}
	return &Value{Kind: Result, Int: -1, Call: c, labels: labelsOf(c.Args...), born: m.clock}
}

// pretend returns the first result of a call that the code has as good as made.
func (m *Machine) pretend(pkg, name string, arg *Value) *Value {
	c := &Call{Site: m.tick(), Symbol: m.symbol(Symbol{ID: pkg + "." + name, Pkg: pkg, Name: name}), Args: []*Value{arg}}
	c.Result = &Value{Kind: Result, Call: c, labels: arg.Labels(), born: m.clock, NonNil: true}
	return c.Result
}
