// The program prints the tools that real SDKs list. Each of its other files adds those of one SDK.
package main

import (
	"encoding/json"
	"log/slog"
	"math/big"
	"net"
	"os"
	"time"
)

var listings []func() any

func main() {
	var all []any
	for _, list := range listings {
		all = append(all, list())
	}
	check(json.NewEncoder(os.Stdout).Encode(all))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

type (
	Level int16
	Name  string
	Names []Name
	Code  struct{ n int }
)

func (Code) MarshalText() ([]byte, error) { return nil, nil }
func (*Code) UnmarshalText([]byte) error  { return nil }

type Empty struct{}

type Scalars struct {
	Text     string `json:"text"`
	Untagged bool
	Int      int           `json:"int,omitempty"`
	Small    int8          `json:"small,omitzero"`
	Count    uint32        `json:"count"`
	Large    uint64        `json:",omitempty"`
	Ratio    float32       `json:"ratio"`
	Level    Level         `json:"level"`
	Name     *Name         `json:"name"`
	Wait     time.Duration `json:"wait"`
	Quoted   int64         `json:"quoted,string"`
	Hidden   chan int      `json:"-"`
	private  int
}

type Item struct {
	ID   string  `json:"id"`
	Cost float64 `json:"cost,omitempty"`
}

type Containers struct {
	Names  Names             `json:"names"`
	Items  []*Item           `json:"items,omitempty"`
	First  Item              `json:"first"`
	Last   *Item             `json:"last"`
	Grid   [2][]int          `json:"grid"`
	Labels map[string]string `json:"labels"`
	Extra  map[Name]any      `json:"extra"`
	Groups map[string][]Item `json:"groups"`
	Any    any               `json:"any"`
	Inline struct{ On bool } `json:"inline"`
	None   Empty             `json:"none"`
}

type Special struct {
	When  time.Time       `json:"when"`
	Until *time.Time      `json:"until,omitempty"`
	Bytes []byte          `json:"bytes"`
	Raw   json.RawMessage `json:"raw"`
	Num   json.Number     `json:"num"`
	Addr  net.IP          `json:"addr"`
	Code  Code            `json:"code"`
}

type Numbers struct {
	Level slog.Level `json:"level"`
	Big   *big.Int   `json:"big"`
}

type Paging struct {
	Limit  int    `json:"limit,omitempty"`
	Cursor string `json:"cursor"`
}

type scope struct {
	Org string `json:"org"`
}

type Embedding struct {
	Paging
	scope
	Cursor int `json:"cursor,omitempty"`
}

type left struct {
	Both string
	A    string `json:"same"`
}

type Right struct {
	Both string
	B    int `json:"other"`
}

// Rivals has the fields on which Go's rules and encoding/json's part.
type Rivals struct {
	left
	*Right
	Paging `json:"paging"`
	Same   bool   `json:"same"`
	Dash   string `json:"-,"`
}

type Page[T any] struct {
	Items []T `json:"items"`
	Next  *T  `json:"next,omitempty"`
}

type Described struct {
	Query string `json:"query" jsonschema:"What to look for, in \"quotes\" if a <phrase>"`
	Value any    `json:"value,omitempty" jsonschema:"Anything"`
	Items []Item `json:"items" jsonschema:"The items"`
}

type Enums struct {
	Sort  string `json:"sort" jsonschema:"enum=asc,enum=desc" jsonschema_description:"The order"`
	State string `json:"state,omitempty" jsonschema:"Which ones,enum=open"`
}

type Options struct {
	Query string   `json:"query" jsonschema:"required,title=Query,description=Words\\, or a phrase,minLength=1,pattern=^a=b$"`
	Cut   string   `json:"cut,omitempty" jsonschema:"description=One, two"`
	Limit int      `json:"limit,omitempty" jsonschema:"minimum=1,maximum=50,default=10,example=5"`
	Ratio float64  `json:"ratio,omitempty" jsonschema:"enum=0.5,enum=1.0,default=none"`
	Deep  bool     `json:"deep,omitempty" jsonschema:"default=false" jsonschema_extras:"x-group=a,x-group=b"`
	Tags  []string `json:"tags,omitempty" jsonschema:"minItems=1,uniqueItems=true,enum=a,enum=b,default=a,format=uri"`
	Note  *string  `json:"note" jsonschema:"nullable" jsonschema_description:"A note"`
	ID    any      `json:"id,omitempty" jsonschema:"oneof_type=string;integer"`
	Email string   `json:"email,omitempty" jsonschema:"anyof_required=contact"`
	Skip  string   `json:"skip" jsonschema:"-"`
}
