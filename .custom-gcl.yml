# "golangci-lint custom" builds ./custom-gcl, a golangci-lint with the mcplint plugin.
version: v2.15.0
plugins:
  - module: github.com/mcplint/mcplint
    import: github.com/mcplint/mcplint/plugin
    path: .
