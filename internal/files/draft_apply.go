package files

// Apply makes edits in the draft.
func (d *Draft) Apply(edits []Edit) error {
	for _, edit := range edits {
		if err := d.set(edit.Path, edit.After, edit.Delete); err != nil {
			return err
		}
	}
	return nil
}
