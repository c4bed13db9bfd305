package usecaseutil

func Helper() {}
