package notes

import "github.com/mcplint/mcplint/capability"

const Write capability.Permission = "notes:write"
