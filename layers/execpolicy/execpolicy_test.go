package execpolicy_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/layers/execpolicy"
)

func TestAHostileFileIsRefusedAndNotBlamed(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		"for a in range(10000):\n  for b in range(10000):\n    pass",
		`x = "a" * 1000000000`,
		"x = list(range(1000000000))",
		"x = 'a'\nfor i in range(60):\n  x += x",
		"x = ['a']\nfor i in range(60):\n  x.extend(x)",
		"x = ()\nfor i in range(60):\n  x = (x, x)\ny = {x: 1}",
		"x = 'aaaaaaaaaa'\ny = x.replace('a', x)\nfor i in range(9):\n  y = y.replace('a', y).replace('a', y)",
		"x = []\nx.append(x)\ny = str(x)",
		"s = '" + strings.Repeat("a", 15_000) + "'\nx = [s.replace('a', s) for i in range(4)]",
		"x = ['" + strings.Repeat("%(a)s", 100) + "' % {'a': 'b'}]",
		"s = '" + strings.Repeat("a", 2_000) + "'\nx = s.replace('b', s)", // before its result is known
		"a = 1\nx = a" + strings.Repeat("+a", 20_000),
		"for a in range(300):\n  for b in range(1000):\n    prefix_rule(['a'])",
		strings.Repeat("#", 3<<20),
	} {
		if _, fault := execpolicy.Run(source); fault == nil || !fault.IsOurs {
			t.Errorf("%.60q gives %+v", source, fault)
		}
	}
}

func TestEachRuleHasItsLine(t *testing.T) {
	t.Parallel()
	program, fault := execpolicy.Run("def ban(word: str, *more: list[str]) -> None:\r\n" +
		"    prefix_rule([f'{word}-x', ['a', 'b']], 'forbidden') # f\"{no}\"\r\n\r\nban('git')\r\nprefix_rule(['make'])\r\n")
	if got := fmt.Sprint(program.Rules, fault); got != "[{git-x a|b forbidden 4} {make allow 5}] <nil>" {
		t.Error(got)
	}
	if _, fault := execpolicy.Run("x=1\ry=2\rprefix_rule(['a'], 'deny')"); fault == nil || fault.Line != 3 || fault.IsOurs {
		t.Errorf("got %+v", fault)
	}
}

func FuzzRun(f *testing.F) {
	f.Add("def a(b: str):\n  prefix_rule([f'{b}'], match=['a'])\na('a')\nhost_executable('a', ['/a'])")
	f.Add("x = [a for a in 'b'.elems()]\nnetwork_rule(*x, **{})")
	f.Fuzz(func(t *testing.T, source string) {
		if program, fault := execpolicy.Run(source); fault != nil && program.Rules != nil {
			t.Error("a broken file declares rules")
		}
	})
}
