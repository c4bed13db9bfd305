package module

func Implement() {}

func Load() { Implement() }
