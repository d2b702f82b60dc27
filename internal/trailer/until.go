package trailer

import (
	"fmt"
	"slices"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/text"
)

// StatesEntry reports whether the trailer makes an entry, and is not about other entries.
func (t Trailer) StatesEntry() bool {
	return t.Kind == Memory || t.Kind == Pinned || t.Kind == Decision
}

func (t Trailer) isUntil() bool { return t.Kind == Until }

// LastDay is the day that a Memory-Until names. For one that cannot be read, it gives a warning instead.
func (t Trailer) LastDay() (day, warning string) {
	const shown = 60
	day, err := dates.LastDay(t.Text)
	if err != nil {
		return "", fmt.Sprintf("%s: %q %v, so the entry gets no last day; write it as YYYY-MM-DD", t.Key, text.Clip(t.Text, shown), err)
	}
	return day, ""
}

// UntilFor returns the Memory-Until that counts for the trailer at index i, or with -1 for the message as a whole.
// Of several, that is the next below the trailer, or else the last; and where some stand together, the last of them.
func (b Body) UntilFor(i int) (until Trailer, found bool) {
	for n, t := range b.Trailers {
		if !t.isUntil() {
			continue
		}
		until, found = t, true
		endsRun := n+1 == len(b.Trailers) || !b.Trailers[n+1].isUntil()
		if n > i && endsRun {
			break
		}
	}
	return until, found
}

// SharedUntil returns the Memory-Until of a message that states no entry itself.
// In a squash or a pull request, it is meant for the commits inside.
func (b Body) SharedUntil() (until Trailer, found bool) {
	if slices.ContainsFunc(b.Trailers, Trailer.StatesEntry) {
		return Trailer{}, false
	}
	return b.UntilFor(-1)
}

// UntilWarnings returns a line for each Memory-Until that cannot be read, is over before today, or has no entry to end.
// isRevert says that the message may make an entry without a trailer.
func UntilWarnings(message string, extraKeys []string, today string, isRevert bool) []string {
	if !Mentions(message, extraKeys) {
		return nil
	}
	bodies, _ := Parse(message, extraKeys) // capturing a message that is too large says so
	var all []Trailer
	for _, body := range bodies {
		all = append(all, body.Trailers...)
	}
	hasEntry := isRevert || slices.ContainsFunc(all, Trailer.StatesEntry)
	var warnings []string
	for _, t := range all {
		if !t.isUntil() {
			continue
		}
		switch day, warning := t.LastDay(); {
		case !hasEntry:
			return []string{`"Memory-Until:" gives this commit's entries a last day, and it has none: add a "Memory:" trailer`}
		case warning != "":
			warnings = append(warnings, warning)
		case day < today:
			warnings = append(warnings, fmt.Sprintf("%s: %s is already past, so the entry is retired at once", t.Key, day))
		}
	}
	return warnings
}
