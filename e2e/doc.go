// Package e2e tests the reference app from outside, with a browser and with clients that nobody here wrote.
// The tests need the build tag drivers, and Chromium on the PATH: run .ci/run surfaces.
package e2e
