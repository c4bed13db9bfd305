# The cases share a go.mod, which requires more than this one uses.
disable: [ownerapproval/new-requirement]
