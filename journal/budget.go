package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
)

// Pruning is what left the page to bring it under budget.
type Pruning struct {
	Pruned []*Entry
	Over   bool // the page is still over budget
}

const prunedExcerpt = 48

// fitBudget moves the oldest captured entries off the page until it fits.
func (j *Journal) fitBudget(today string, owners map[*block]*Entry) (Pruning, error) {
	var pruning Pruning
	var oldest []*block
	for s, b := range j.page.each {
		if e := owners[b]; e != nil && s.daily && e.State == Live && !e.Pinned {
			oldest = append(oldest, b)
		}
	}
	slices.Reverse(oldest)
	slices.SortStableFunc(oldest, func(a, b *block) int { return strings.Compare(owners[a].Day, owners[b].Day) })
	for {
		size := sizeOf(j.page.String())
		lines, bytes := size.Lines-j.cfg.MaxLines, size.Bytes-j.cfg.MaxBytes
		if pruning.Over = lines > 0 || bytes > 0; !pruning.Over || len(oldest) <= 1 {
			return pruning, nil
		}
		leaving := map[*block]bool{}
		for ; (lines > 0 || bytes > 0) && len(oldest) > 1; oldest = oldest[1:] {
			b, e := oldest[0], owners[oldest[0]]
			leaving[b], lines, bytes = true, lines-4, bytes-len(b.text)-16
			j.record(&event{day: today, id: e.ID, verb: pruned, text: text.Clip(e.Text, prunedExcerpt)})
			pruning.Pruned = append(pruning.Pruned, e)
		}
		j.page.remove(func(_ *section, b *block) bool { return leaving[b] })
	}
}

func (p Pruning) report(cfg config.Config) []string {
	lines := listing("moved %s from "+cfg.Memory+" to the log, oldest first:", p.Pruned)
	if p.Over {
		lines = append(lines, cfg.Memory+" is over budget with pinned or undated text; run `ctxjournal prune`")
	}
	return lines
}
