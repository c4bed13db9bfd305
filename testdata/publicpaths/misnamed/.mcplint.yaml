public-paths:
  - example.com/cases/publicpaths/misnamed.Pubilc
