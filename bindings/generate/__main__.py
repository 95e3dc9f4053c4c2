"""Writes the C and TypeScript APIs from the C++ headers, so that no declaration or comment is kept in three places."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import c_glue
import c_header
import ts_calls
from model import ROOT, Api

NAMES = {0: "shared", 3: "3d", 2: "2d"}
PROMISES = ROOT / "tests" / "c" / "abi.txt"


def write(folder, files):
    """Leaves alone what has not changed, so that it is not built again."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if not (folder / name).exists() or (folder / name).read_text() != text:
            (folder / name).write_text(text)


def committed(api, formatter):
    files = {}
    for space, name in NAMES.items():
        path = f"include/cairn/c/{name}.h"
        command = [formatter, f"--assume-filename={ROOT / path}pp"]
        files[path] = subprocess.run(
            command, input=c_header.header(api, space), text=True, stdout=subprocess.PIPE, check=True
        ).stdout
    return files | {str(PROMISES.relative_to(ROOT)): "\n".join(c_header.promises(api)) + "\n"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--into", type=Path, help="write the sources that a build needs to this folder")
    action.add_argument("--renew", action="store_true", help="write the C headers, unless that breaks the ABI")
    action.add_argument("--check", action="store_true", help="fail unless they are up to date")
    parser.add_argument("--formatter", default="clang-format-22")
    arguments = parser.parse_args()
    api = Api()

    if arguments.into:
        write(arguments.into, {"links.hpp": c_glue.shared_header(api)})
        write(arguments.into, {f"{name}.cpp": c_glue.source(api, space) for space, name in NAMES.items()})
        for space in (3, 2):
            write(arguments.into / NAMES[space], ts_calls.files(api, space))
        for spaces in ((3,), (2,), (3, 2)):
            names = sorted(
                {*ts_calls.RUNTIME_EXPORTS, *(name for each in spaces for name in ts_calls.exports(api, each))}
            )
            write(
                arguments.into,
                {"+".join(NAMES[each] for each in spaces) + ".txt": "".join(f"_{each}\n" for each in names)},
            )
        return
    if broken := c_header.broken_promises(api, PROMISES.read_text().splitlines()):
        sys.exit("These would no longer hold for compiled programs:\n" + "\n".join(broken))
    files = committed(api, arguments.formatter)
    if arguments.renew:
        write(ROOT, files)
    elif stale := [name for name, text in files.items() if (ROOT / name).read_text() != text]:
        sys.exit(f"Out of date: {', '.join(stale)}. Run: make bindings")


main()
