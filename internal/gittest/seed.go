package gittest

import "flag"

// SeedProperties makes property tests draw the same cases each time, unless -rapid.seed asks for others.
func SeedProperties() {
	if seed := flag.Lookup("rapid.seed"); seed != nil && seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
}
