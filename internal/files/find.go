package files

// Finder is a snapshot that can list its files without walking its folders.
type Finder interface {
	// Find lists the files of one name below the top folder. In a work tree they are those that git tracks, on disk or not.
	Find(name string) ([]string, error)
}

// Find asks a Finder. In any other snapshot it finds nothing.
func Find(from Snapshot, name string) ([]string, error) {
	if finder, can := from.(Finder); can {
		return finder.Find(name)
	}
	return nil, nil
}

// Find lists the files of one name in the draft's base.
func (d *Draft) Find(name string) ([]string, error) { return Find(d.base, name) }
