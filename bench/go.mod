module github.com/mcplint/mcplint/bench

go 1.26.0
