package main

import "example.com/cases/publicpaths/exported/web"

func main() { println(web.Title) }
