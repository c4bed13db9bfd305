module example.com/libraries

go 1.26.0

require (
	example.com/cloud v0.0.0
	github.com/go-resty/resty/v2 v2.17.2
	github.com/jmoiron/sqlx v1.4.0
	github.com/mark3labs/mcp-go v0.55.0
	go.etcd.io/bbolt v1.4.3
	gorm.io/gorm v1.31.2
)

require (
	github.com/google/jsonschema-go v0.4.2 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/jinzhu/inflection v1.0.0 // indirect
	github.com/jinzhu/now v1.1.5 // indirect
	github.com/santhosh-tekuri/jsonschema/v6 v6.0.2 // indirect
	github.com/spf13/cast v1.7.1 // indirect
	github.com/yosida95/uritemplate/v3 v3.0.2 // indirect
	golang.org/x/net v0.43.0 // indirect
	golang.org/x/sys v0.35.0 // indirect
	golang.org/x/text v0.28.0 // indirect
)

replace example.com/cloud => ./cloud
