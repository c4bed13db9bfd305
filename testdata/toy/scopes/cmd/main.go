package main

import _ "example.com/cases/toy/scopes/lib"

func main() {}
