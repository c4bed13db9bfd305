package usecase

import "errors"

type Page struct{}

var ErrFull = errors.New("full")

var limit = 3

func helper() int { return limit }
