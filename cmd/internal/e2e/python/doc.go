// Package python tests the product against the Python tools that its users have: OpenAI's client, Inspect and
// avidtools. The tests run on request, under the build tag python; docs/testing.md says how.
package python
