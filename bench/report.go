package main

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"time"
)

const row = "| %-20s | %-5s | %-28s | %9s | %9s | %7s | %13s | %7s | %-10s |\n"

// printHeader starts a Markdown table.
func printHeader(l *lab) {
	fmt.Printf("%s/%s, %d cores, %s, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), repo{l.dir, l.env}.git("version"))
	fmt.Print("Medians of interleaved runs. A ratio is to the first row of its case in the same round; its range is the middle half of the rounds.\n")
	floor := l.firstRun(contender{repo: repo{l.dir, l.env}, args: []string{"git", "version"}}).peak
	fmt.Printf("Peak memory is that of the largest process, and never reads below about %.0f MB.\n\n", float64(floor)/1e6)
	fmt.Printf(row, "Case", "Size", "Contender", "Wall ms", "CPU ms", "Ratio", "Range", "Peak MB", "Bar")
	fmt.Printf(row, "---", "---", "---", "--:", "--:", "--:", "--:", "--:", "---")
}

func printResults(name string, s size, results []result) {
	for _, r := range results {
		if r.tooSlow || results[0].tooSlow {
			fmt.Printf(row, name, s.name, r.name, "-", "-", "-", "-", "-", "a run was stopped at "+timeForRun.String())
			continue
		}
		ratios := make([]float64, len(r.wall))
		for round, wall := range r.wall {
			ratios[round] = float64(wall) / float64(results[0].wall[round])
		}
		ratio, peak := quartile(ratios, 2), "-"
		if r.peak > 0 {
			peak = fmt.Sprintf("%.0f", float64(r.peak)/1e6)
		}
		fmt.Printf(row, name, s.name, r.name, milliseconds(r.wall), milliseconds(r.cpu),
			fmt.Sprintf("%.2f", ratio), fmt.Sprintf("%.1f-%.1f", quartile(ratios, 1), quartile(ratios, 3)), peak, verdict(ratio, r.bar))
	}
}

func verdict(ratio, bar float64) string {
	switch {
	case bar == 0:
		return ""
	case ratio > bar:
		return fmt.Sprintf("%g: missed", bar)
	}
	return fmt.Sprintf("%g: met", bar)
}

func milliseconds(times []time.Duration) string {
	return fmt.Sprintf("%.1f", quartile(times, 2).Seconds()*1000)
}

// quartile 2 is the median.
func quartile[Figure cmp.Ordered](figures []Figure, n int) Figure {
	return slices.Sorted(slices.Values(figures))[len(figures)*n/4]
}
