package settings

const Policy, Secret = "", "" // want `toy/secret`
