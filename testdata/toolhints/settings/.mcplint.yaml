effects:
  os.Setenv: write
  os.Mkdir*: none
  os.MkdirAll: file delete
