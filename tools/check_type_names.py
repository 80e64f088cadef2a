#!/usr/bin/env python3
"""Fails if two files define a type of one name in one namespace. Usage: check_type_names.py FILE...

The linker would keep the members of only one of them, and use those for both without a word.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

DEFINITION = re.compile(r"(?:struct|class|enum class|enum) ([A-Z][\w:]*)( final)?( : .*)?( \{.*)?$")


def linked_types(file: str) -> Iterator[str]:
    """Those outside a class and outside an unnamed namespace, which the format leaves unindented."""
    namespaces: list[str] = []
    for line in Path(file).read_text(encoding="utf-8").splitlines():
        if opening := re.fullmatch(r"namespace ([\w:]*) ?\{", line):
            namespaces.append(opening[1])
        elif line.startswith("} // namespace"):
            namespaces.pop()
        elif (definition := DEFINITION.match(line)) and all(namespaces):
            yield "::".join([*namespaces, definition[1]])


def are_linked_together(files: list[str]) -> bool:
    """A program has the files of desktop/ or those of web/, and never both."""
    return any(sum(other not in file for file in files) > 1 for other in ("/desktop/", "/web/"))


def main(files: list[str]) -> int:
    places: dict[str, list[str]] = defaultdict(list)
    for file in files:
        for name in linked_types(file):
            places[name].append(file)

    clashes = {name: found for name, found in places.items() if are_linked_together(found)}
    for name, found in clashes.items():
        print(f"{found[-1]}: error: {name} is defined in {' and '.join(found)}; rename one")

    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
