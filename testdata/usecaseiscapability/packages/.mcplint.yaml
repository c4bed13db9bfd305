usecases: [./named/...]
