version: "2"

linters:
  default: none
  enable:
    - mcplint
  settings:
    custom:
      mcplint:
        type: module
        description: Reviews MCP tools.
  exclusions:
    generated: disable

# golangci-lint's defaults hide findings.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false

# A reported line may hold a credential.
output:
  formats:
    text:
      path: stdout
      print-issued-lines: false
