// Package usecase holds all that a user can do, one capability to a file. Both adapters run
// these and nothing else. A use-case passes its viewer on, and the module checks access.
package usecase
