package kit

const Anyone = "anyone"

type Meta struct {
	Right                        string
	ReadOnly, Dangerous, Confirm bool
}

type Promise struct{ name string }

func Declare(name string, meta Meta) Promise { return Promise{name} }

type Consent interface{ Approve() bool }

type answer bool

func (a answer) Approve() bool { return bool(a) }

var Rubberstamp, Refuse Consent = answer(true), answer(false)

type Who struct{ Consent Consent }

type Config struct{ Who func() Who }

func Serve(cfg Config, tools ...any) {}
