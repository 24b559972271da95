// Package story tests the main job from end to end: a report becomes a voted finding that reaches another server.
package story
