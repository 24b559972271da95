// Package specimen sets every component of package ui on a few pages of invented content, so that the kit can be tested,
// and looked at, apart from the product.
package specimen
