package usecase

func Fixture() {}
