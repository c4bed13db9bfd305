disable: [tooltested]
