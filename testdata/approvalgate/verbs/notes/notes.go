package notes

const Write = "notes:write"
