"""Writes a test for each C++ sample of the given pages. Usage: extract.py OUTPUT PAGE...

A sample runs in the fixture of game.hpp, and each call that stands as a statement must succeed. A sample that is an
excerpt of an example is left to that example. The recipes are whole functions, which recipes_test.cpp calls.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
FIXTURES = {"2d": "FlatGame", "ecs": "EntityGame"}
STATEMENT = re.compile(
    r"^( *)(?=(?:world|theirs|doll|simulation)\.\w+\(|(?:driver|bridge)\.step\("
    r"|cairn::(?:read_heights|debug_draw|map_skeleton|pose_\w+)\()",
    re.M,
)


def squeezed(text):
    return "".join(text.split())


def tests_of(page, examples):
    text = page.read_text()
    for sample in re.finditer(r"^```cpp\n(.*?)^```", text, re.M | re.S):
        if squeezed(sample[1]) in examples:
            continue
        line = text.count("\n", 0, sample.start()) + 2
        name = re.sub(r"\W", "_", page.stem)
        code = STATEMENT.sub(r"\1must_succeed = ", re.sub(r"^#include.*", "", sample[1], flags=re.M))
        fixture = FIXTURES.get(page.stem, "Game")
        opening = "namespace cairn::recipes" if page.stem == "recipes" else f"TEST_F({fixture}, Page_{name}_Line{line})"
        yield f'{opening} {{\n#line {line} "{page.name}"\n{code}}}\n'


def main():
    output, *pages = map(Path, sys.argv[1:])
    examples = squeezed("".join(path.read_text() for path in ROOT.glob("examples/*/*pp")))
    tests = [test for page in pages for test in tests_of(page, examples)]
    header = "entity_game" if any(page.stem == "ecs" for page in pages) else "game"
    includes = [f'#include "docs/{name}.hpp"' for name in (header, "recipes")]
    output.write_text("\n".join([*includes, "using namespace manual;", *tests]))


main()
