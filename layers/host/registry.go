package host

import "io/fs"

// A Hive is a top key of the Windows registry.
type Hive string

// The hives that hold policy.
const (
	MachineHive Hive = "HKLM"
	UserHive    Hive = "HKCU"
)

// A Registry is the Windows registry.
type Registry interface {
	Has(hive Hive, key string) bool
	Text(hive Hive, key, name string) (string, error)
}

// ReadRegistry reads a text value as if it were a file on the host. Its Path is the key, spelt as Windows does.
func (g *Gate) ReadRegistry(hive Hive, key, name string) File {
	f := File{Path: string(hive) + `\` + key, Scope: OnHost}
	switch {
	case g.Registry == nil || !g.Registry.Has(hive, key):
		f.Err = fs.ErrNotExist
	case !g.permits(OnHost):
		f.Err = ErrNoConsent
		if g.Withheld != nil {
			g.Withheld.Settings = append(g.Withheld.Settings, f.Path)
		}
	default:
		f.Bytes, f.Err = g.Registry.Text(hive, key, name)
	}
	return f
}
