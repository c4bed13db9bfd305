effects:
  example.com/cloud.OpenAt: open
