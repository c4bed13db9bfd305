// Package names holds the guesses about what people call things, one declaration for each meaning.
// A name is a hint: it says what to look for, and excuses nothing that the code shows.
package names
