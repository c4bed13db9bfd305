- id: mcplint
  name: mcplint
  description: Review the MCP tools of a Go module.
  language: golang
  entry: mcplint
  pass_filenames: false
  # pre-commit matches no deleted file, and deleting a test or the lock can be a finding.
  always_run: true
  # The trigger for those who turn always_run off.
  files: '\.go$|(^|/)(go\.(mod|sum|work)|\.mcplint\.ya?ml|\.mcplint-baseline\.yaml|mcplint\.lock)$'
