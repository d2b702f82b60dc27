package files

import "path"

// Resolver is a snapshot that knows its symlinks, as Tree does.
type Resolver interface {
	Resolve(name string) (string, error)
}

// Resolve follows the symlinks in a path, if the snapshot has any.
func Resolve(from Snapshot, name string) (string, error) {
	if links, known := from.(Resolver); known {
		return links.Resolve(name)
	}
	return path.Clean(name), nil
}

// Resolve follows the symlinks of the draft's base.
func (d *Draft) Resolve(name string) (string, error) { return Resolve(d.base, name) }
