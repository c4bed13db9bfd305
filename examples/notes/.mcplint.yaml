# This example has no tests and no lock, which would add a finding for each tool.
disable: [tooltested, ownerapproval]
