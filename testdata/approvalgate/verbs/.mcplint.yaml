hard-to-undo: [cancel, hand_over]
