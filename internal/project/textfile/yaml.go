package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"

	"go.yaml.in/yaml/v3"
)

// A Document is a parsed YAML file.
type Document struct {
	name string
	root *yaml.Node // nil if the file is empty
}

// ParseYAML parses text from [Read] or [Clean]. Errors start with name.
func ParseYAML(name string, text []byte) (*Document, error) {
	doc := &Document{name: name}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return doc, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w%s", doc.withPosition(err), likelyCause(text))
		}
		if len(node.Content) == 0 || isNull(node.Content[0]) {
			continue
		}
		if doc.root != nil {
			return nil, doc.errorAt(node.Line, "a second YAML document starts here; the file must hold only one")
		}
		doc.root = node.Content[0]
	}
}

// slips are hard to see in an editor, and the YAML library names none of them.
var slips = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`(?m)^ *\t`), "is indented with a tab, where YAML needs spaces"},
	{regexp.MustCompile(`(?m)(^ *-?|:)\x{a0}`), "has a no-break space, where YAML needs a plain one"},
	{regexp.MustCompile("(?m)^```"), "is a Markdown code fence"},
}

// likelyCause returns what to add to the message of a syntax error in text.
func likelyCause(text []byte) string {
	for _, slip := range slips {
		if at := slip.pattern.FindIndex(text); at != nil {
			return fmt.Sprintf("; line %d %s", 1+bytes.Count(text[:at[0]], []byte("\n")), slip.cause)
		}
	}
	return ""
}

// Decode stores the document in the struct that out points to, leaving alone
// the fields that it does not name. An unknown key is an error.
func (d *Document) Decode(out any) error {
	if d.root == nil {
		return nil
	}
	if err := d.checkShape(d.root, reflect.TypeOf(out), "the file", map[shape]bool{}); err != nil {
		return err
	}
	return d.withPosition(d.root.Decode(out))
}

// DecodeVersion is Decode for a stored format whose "version" key must be version.
func (d *Document) DecodeVersion(version int, out any) error {
	if d.root == nil {
		return nil
	}
	var header struct{ Version int }
	if d.root.Decode(&header) == nil && header.Version > version {
		return d.Errorf("version", "format version %d is newer than this mcplint reads (%d); upgrade mcplint", header.Version, version)
	}
	if err := d.Decode(out); err != nil {
		return err
	}
	if header.Version < 1 {
		return d.Errorf("version", "expected \"version: %d\"", version)
	}
	return nil
}

// Errorf returns an error at the first line on which the key or value text stands.
func (d *Document) Errorf(text, format string, args ...any) error {
	return d.errorAt(lineOf(d.root, text), fmt.Sprintf(format, args...))
}

func (d *Document) errorAt(line int, message string) error {
	if line == 0 {
		return fmt.Errorf("%s: %s", d.name, message)
	}
	return fmt.Errorf("%s:%d: %s", d.name, line, message)
}

func lineOf(node *yaml.Node, text string) int {
	if node == nil {
		return 0
	}
	if node.Kind == yaml.ScalarNode && node.Value == text {
		return node.Line
	}
	for _, child := range node.Content {
		if line := lineOf(child, text); line > 0 {
			return line
		}
	}
	return 0
}

var libraryPrefix = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s*)?(?:line (\d+): )?`)

// withPosition puts an error of the YAML library in the form FILE:LINE: MESSAGE.
func (d *Document) withPosition(err error) error {
	if err == nil {
		return nil
	}
	where, message := d.name, err.Error()
	if match := libraryPrefix.FindStringSubmatch(message); match != nil {
		message = message[len(match[0]):]
		if match[1] != "" {
			where += ":" + match[1]
		}
	}
	return fmt.Errorf("%s: %s", where, message)
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// EncodeYAML returns value as YAML below a header of comment lines.
func EncodeYAML(header string, value any) ([]byte, error) {
	buf := bytes.NewBufferString(header)
	encoder := yaml.NewEncoder(buf)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(value), encoder.Close()); err != nil {
		return nil, err
	}
	return buf.Bytes(), nil
}
