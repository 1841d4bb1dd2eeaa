package host

import (
	"errors"

	"golang.org/x/sys/windows/registry"
)

func ownRegistry() Registry { return windowsRegistry{} }

type windowsRegistry struct{}

func openKey(hive Hive, key string) (registry.Key, error) {
	top := registry.LOCAL_MACHINE
	if hive == UserHive {
		top = registry.CURRENT_USER
	}
	return registry.OpenKey(top, key, registry.QUERY_VALUE|registry.WOW64_64KEY)
}

func (windowsRegistry) Has(hive Hive, key string) bool {
	opened, err := openKey(hive, key)
	return err == nil && opened.Close() == nil
}

func (windowsRegistry) Text(hive Hive, key, name string) (string, error) {
	opened, err := openKey(hive, key)
	if err != nil {
		return "", err
	}
	text, _, err := opened.GetStringValue(name)
	return text, errors.Join(err, opened.Close())
}
