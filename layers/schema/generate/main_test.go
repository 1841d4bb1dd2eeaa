package main

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const declarations = `
export declare interface Settings {
    /** A remark; with { punctuation. */
    model?: string;
    sandbox?: {
        denyRead?: string[];
        preset?: 'standard' | 'none';
    };
}
export interface FileEditInput {
    file_path: string;
    replace_all?: boolean;
}
`

func TestTablesComeFromDeclarations(t *testing.T) {
	t.Parallel()
	settings, err := settingsTable(declarations)
	if err != nil {
		t.Fatal(err)
	}
	model, sandbox, _ := strings.Cut(settings, "\nsandbox ")
	if model != `model {"type":"string"}` || gjson.Get(sandbox, "properties.denyRead.items.type").Str != "string" ||
		!strings.Contains(gjson.Get(sandbox, "properties.preset").Raw, `"none"`) {
		t.Errorf("settings: %s", settings)
	}
	if tools, err := toolTable(declarations); tools != "Edit file_path replace_all\n" {
		t.Errorf("tools: %q, %v", tools, err)
	}
	if _, err := settingsTable("interface Other {}"); err == nil {
		t.Error("a package without the settings gave no error")
	}
}
