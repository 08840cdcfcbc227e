"""JavaScript modules, sent as data and loaded by loader.js as the real modules that they are.

Streamlit serves files only for a component that is installed as a package of its own. So the
browser gives each module an address in memory, and writes it into the modules that import it.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

LOADER = (Path(__file__).parent / "loader.js").read_text(encoding="utf-8")

_IMPORT = re.compile(r'(?m)(?:(?<=^import ")|(?<= from "))(\.\.?/[^"]+)(?=";$)')
_COMMENT = re.compile(r"(?s:/\*.*?\*/)|(?m:^\s*//.*)")
_ANY_IMPORT = re.compile(
    r"""(?m)\bimport\s*[(.]|^\s*import\b|^\s*export\s*(?:\*|\{[^}]*\}\s*from)"""
)


def modules_from(entry: Path) -> list[list[str | int]]:
    """A module, after all that it needs. Each is its text, with an index for each path it imports.

    It refuses a circle of imports, a missing file, and any import but a plain relative one.
    """
    pieces: dict[Path, list[str | Path]] = {}
    waiting = [entry.resolve()]
    for path in waiting:
        if path not in pieces:
            pieces[path] = _pieces(path)
            waiting += _needs(pieces[path])
    order = list(TopologicalSorter({p: _needs(pieces[p]) for p in pieces}).static_order())
    return [[order.index(p) if isinstance(p, Path) else p for p in pieces[each]] for each in order]


def _pieces(path: Path) -> list[str | Path]:
    text = path.read_text(encoding="utf-8")
    code = _COMMENT.sub("", text)
    if len(_ANY_IMPORT.findall(code)) != len(_IMPORT.findall(code)):
        raise ValueError(f'{path.name} may only import in the form `from "./file.js";`.')
    split = _IMPORT.split(f"{text}//# sourceURL={path.name}\n")
    return [(path.parent / each).resolve() if at % 2 else each for at, each in enumerate(split)]


def _needs(pieces: list[str | Path]) -> list[Path]:
    return [each for each in pieces if isinstance(each, Path)]
