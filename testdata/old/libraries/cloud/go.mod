module example.com/cloud

go 1.26.0
