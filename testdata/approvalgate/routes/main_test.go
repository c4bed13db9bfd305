package main

import (
	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

var _, _ = mcpadapter.NewHandler(config(capability.AllowAll))
