package ui

import (
	"cmp"
	"strconv"
)

// Datum is one labelled number in a chart.
type Datum struct {
	Label string
	Value int
	// Shown replaces the number where it must not be exact: "about half".
	Shown string
	// URL, if set, leads to what was counted.
	URL string
}

// Matrix is the data of a HeatMap. Cells holds a slice for each row, with a Datum for each column; their labels are unused.
type Matrix struct {
	Rows, Columns []string
	Cells         [][]Datum
}

// shades is how many fills the stylesheet has for a chart, beyond the one for nothing.
const shades = 4

func (d Datum) shown() string { return cmp.Or(d.Shown, strconv.Itoa(d.Value)) }

func largest(data []Datum) int {
	most := 0
	for _, d := range data {
		most = max(most, d.Value)
	}
	return most
}

func (m Matrix) largest() int {
	most := 0
	for _, row := range m.Cells {
		most = max(most, largest(row))
	}
	return most
}

// percent is part of whole as an SVG length.
func percent(part, whole int) string {
	if whole <= 0 || part <= 0 {
		return "0%"
	}
	return strconv.FormatFloat(100*float64(part)/float64(whole), 'f', 2, 64) + "%"
}

// heatClass rounds up, so that only nothing looks like nothing.
func heatClass(value, most int) string {
	if value <= 0 {
		return "heat-0"
	}
	return "heat-" + strconv.Itoa((value*shades+most-1)/most)
}

// FewestCharted is how many reports it takes for a chart to say more than their list does.
const FewestCharted = 5
