// Package journeys follows a member from one feature into another, by the links and forms of the pages alone.
package journeys
