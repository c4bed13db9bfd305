package kit

type Meta struct{}

type Promise struct{ Name string }

func Declare(name string, meta Meta) Promise { return Promise{name} }
