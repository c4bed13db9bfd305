package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// SetObject gives a call arguments that the protocol has decoded already, as [DecodeExact] would.
// It passes on an error as the reason why there are none.
func (c *Call) SetObject(object map[string]any, err error) {
	if c.Unreadable = err; err == nil {
		c.object = object
		c.Arguments, c.Unreadable = canonical(object)
	}
}

func canonical(arguments any) ([]byte, error) {
	return json.Marshal(mapNumbers(arguments, wholeAsDigits))
}

// checkArguments validates arguments and returns them in one spelling: sorted,
// each key once, whole numbers as digits. What is decoded and approved is then
// exactly what was validated. A nil schema takes anything.
func (s *Schema) checkArguments(c *Call) (spelled []byte, err error) {
	arguments, spelled := any(c.object), c.Arguments
	if c.object == nil {
		if arguments, err = decodeArguments(c.Arguments); err != nil {
			return nil, err
		}
		if spelled, err = canonical(arguments); err != nil {
			return nil, err
		}
	}
	if s == nil {
		return spelled, nil
	}
	return spelled, s.Validate(mapNumbers(arguments, asGoNumber))
}

func decodeArguments(raw []byte) (arguments any, err error) {
	if len(raw) > 0 {
		err = DecodeExact(raw, &arguments)
	}
	if arguments == nil {
		arguments = map[string]any{}
	}
	return arguments, err
}

func (s *Schema) marshalView(view any) ([]byte, error) {
	if s.wrapped {
		view = map[string]any{ResultField: view}
	}
	encoded, err := json.Marshal(view)
	if bytes.Equal(encoded, []byte("null")) {
		encoded = []byte("{}")
	}
	return encoded, err
}

// ReadView is like [Schema.EncodeView] for a protocol that sends no JSON. It lends read the decoded value, with
// each number as a json.Number, and validates it only afterwards, since that rounds them.
func (s *Schema) ReadView(view any, read func(value any) error) error {
	encoded, err := s.marshalView(view)
	if err != nil {
		return err
	}
	var value any
	if err := DecodeExact(encoded, &value); err != nil {
		return err
	}
	if err := read(value); err != nil {
		return err
	}
	return s.Validate(mapNumbers(value, asGoNumber))
}

// EncodeView returns the JSON of a view, which fits the schema.
func (s *Schema) EncodeView(view any) (json.RawMessage, error) {
	encoded, err := s.marshalView(view)
	if err != nil {
		return nil, err
	}
	var value any
	if err := json.Unmarshal(encoded, &value); err != nil {
		return nil, err
	}
	return encoded, s.Validate(value)
}

// DecodeExact is json.Unmarshal, except that no number passes through a float64
// unless its field is one.
func DecodeExact(data []byte, into any) error {
	d := exactDecoders.Get().(*exactDecoder)
	d.source.Reset(data)
	began := d.InputOffset()
	if err := d.Decode(into); err != nil {
		return err
	}
	rest := data[d.InputOffset()-began:]
	if len(bytes.TrimSpace(rest)) > 0 {
		return errors.New("there is more than one JSON value")
	}
	// Only one that has read all can serve again, and a large buffer is not worth keeping.
	if len(rest) == 0 && len(data) <= 4<<10 {
		d.source.Reset(nil)
		exactDecoders.Put(d)
	}
	return nil
}

// An exactDecoder is used again, since making one costs more than decoding a small value.
type exactDecoder struct {
	*json.Decoder
	source bytes.Reader
}

var exactDecoders = sync.Pool{New: func() any {
	d := new(exactDecoder)
	d.Decoder = json.NewDecoder(&d.source)
	d.UseNumber()
	return d
}}

// mapNumbers replaces each number in a decoded JSON value, in place.
func mapNumbers(value any, replace func(json.Number) any) any {
	switch v := value.(type) {
	case json.Number:
		return replace(v)
	case []any:
		for i, item := range v {
			v[i] = mapNumbers(item, replace)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = mapNumbers(item, replace)
		}
	}
	return value
}

// wholeAsDigits respells 3.0 and 1e3, which are integers to JSON Schema but not
// to encoding/json. It leaves alone what no 64-bit integer could hold, which also
// keeps 1e999999 from costing time.
func wholeAsDigits(n json.Number) any {
	const longest = 64
	if len(n) > longest || !strings.ContainsAny(string(n), ".eE") {
		return n
	}
	f, err := n.Float64()
	mantissa, _, _ := strings.Cut(strings.ToLower(string(n)), "e")
	if strings.Trim(mantissa, "-0.") == "" {
		return json.Number("0")
	}
	if size := math.Abs(f); err != nil || size < 1 || size > math.MaxUint64 {
		return n
	}
	if exact, ok := new(big.Rat).SetString(string(n)); ok && exact.IsInt() {
		return json.Number(exact.Num().String())
	}
	return n
}

// asGoNumber is for the validator, which takes a json.Number for a string. It
// checks only types and bounds below 2^53, so a float64 is exact enough.
func asGoNumber(n json.Number) any {
	f, err := n.Float64()
	if err != nil {
		return math.Copysign(math.MaxFloat64, f)
	}
	return f
}

// FromText reads a field out of the texts that a URL gives for it. What does not fit is left for validation to name.
func FromText(field *jsonschema.Schema, texts []string) any {
	switch {
	case Allows(field, "array") && field.Items != nil:
		items := make([]any, len(texts))
		for i, text := range texts {
			items[i] = scalar(field.Items, text)
		}
		return items
	case len(texts) == 1:
		return scalar(field, texts[0])
	}
	return texts
}

// scalar reads text as the number or boolean that the field asks for. Text that is neither stays a string.
func scalar(field *jsonschema.Schema, text string) any {
	var value any
	if !Allows(field, "string") && json.Valid([]byte(text)) && DecodeExact([]byte(text), &value) == nil {
		switch value.(type) {
		case json.Number, bool:
			return value
		}
	}
	return text
}
