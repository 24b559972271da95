// Package submitting tests what becomes of forms and requests that are sent twice, late, or from a page that is out of date.
package submitting
