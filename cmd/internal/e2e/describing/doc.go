// Package describing tests descriptions, and members' answers to them: stances, variants, backings and dissent.
package describing
