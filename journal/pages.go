package journal

import "ctxjournal/internal/config"

// Pages lists where the pages are: the top one, and then each package's.
func (j *Journal) Pages() []config.Location {
	locations := []config.Location{j.location}
	for _, p := range j.log.Pages() {
		if !p.Deleted {
			locations = append(locations, j.location.In(p.Folder))
		}
	}
	return locations
}
