public-paths:
  - example.com/cases/publicpaths/beside/web.ProxyPaths
