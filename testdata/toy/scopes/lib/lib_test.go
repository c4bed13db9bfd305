package lib

const BadInTest = ""
