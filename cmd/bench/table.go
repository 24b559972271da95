package main

import (
	"fmt"
	"time"
)

// The results are printed as a Markdown table.
func printHeading() {
	fmt.Println("| Measure | Result | Baseline | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
}

func printRate(name string, perSecond, baseline, least float64) {
	ratio := perSecond / baseline
	fmt.Printf("| %s | %.0f/s | %.0f/s | %.0f%% | ≥ %.0f%% | %s |\n", name, perSecond, baseline, 100*ratio, 100*least, verdict(ratio >= least))
}

// printTime takes a most of zero for a figure that has no target.
func printTime(name string, took, baseline time.Duration, most float64) {
	ratio, target, outcome := float64(took)/float64(baseline), "", ""
	if most > 0 {
		target, outcome = fmt.Sprintf("≤ %g×", most), verdict(ratio <= most)
	}
	fmt.Printf("| %s | %.1f ms | %.1f ms | %.2f× | %s | %s |\n", name, 1000*took.Seconds(), 1000*baseline.Seconds(), ratio, target, outcome)
}

func printLimit(name string, megabytes, most float64) {
	fmt.Printf("| %s | %.0f MB | | | ≤ %.0f MB | %s |\n", name, megabytes, most, verdict(megabytes <= most))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}
