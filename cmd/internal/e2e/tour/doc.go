// Package tour starts the demo, follows every link in each role, and holds one page of each kind to the standard of every page.
//
// AUDITORIUM_TEST_PAGES, a regular expression, picks which of them the browser opens.
package tour
