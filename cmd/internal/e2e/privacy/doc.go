// Package privacy holds the privacy test: every route, tried by every kind of viewer on content of every audience.
//
// It walks the route table, so a new route is covered as soon as it exists, and the test fails until each of the
// route's parameters has a row of values to try.
package privacy
