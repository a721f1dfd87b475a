"""Joins a style sheet or a script with all that it imports, and minifies it. The source also runs as it is."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from rcssmin import cssmin  # type: ignore[import-untyped]
from rjsmin import jsmin  # type: ignore[import-untyped]

CSS_IMPORT = re.compile(r'^@import "(.+?)";', re.MULTILINE)
PICTURE = re.compile(r"url\((\.\./[\w/-]+\.svg)\)")
IMPORT = re.compile(r'^import (?:(\{ \w+(?:, \w+)* \}) from )?"(\..+?)";', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|function|async function|class) (\w+))", re.MULTILINE)
UNKNOWN = re.compile(r"^\s*(import|export)\b.*|.*\bimport[(.].*", re.MULTILINE)
# A template literal inside another, which rjsmin would take for code, and so strip of its spaces.
NESTED = re.compile(r"\$\{[^{}`]*`.*")
# As in a browser, a module runs once however many scripts bring it, and its error does not stop the others.
MODULE = """
if (!({name} in modules)) try {{
  modules[{name}] = null;
  modules[{name}] = (() => {{ {code}
    return {{ {exports} }};
  }})();
}} catch (error) {{ setTimeout(() => {{ throw error; }}); }}
"""


def style_sheet(file: Path) -> str:
    return str(cssmin(_with_imports(file)))


def _with_imports(file: Path) -> str:
    """The small pictures that a style sheet names go inside it too."""

    def picture(found: re.Match[str]) -> str:
        drawing = quote((file.parent / found[1]).read_text("utf-8").strip(), safe=" /:=,;")
        return f'url("data:image/svg+xml,{drawing}")'

    css = PICTURE.sub(picture, file.read_text("utf-8"))
    return CSS_IMPORT.sub(lambda found: _with_imports(file.parent / found[1]), css)


def script(file: Path, root: Path) -> str:
    """The result is a module that imports nothing. What joins its parts is no newer than Chromium 68."""
    modules = "".join(_module(one, root.resolve()) for one in in_running_order(file))
    return str(jsmin("const modules = window.joinedModules = window.joinedModules || {};" + modules))


def in_running_order(file: Path, importers: tuple[Path, ...] = ()) -> list[Path]:
    file = file.resolve()
    if file in importers:
        raise ValueError(f"{file} imports itself, through {importers[-1]}.")
    imported = [file.parent / path for _names, path in IMPORT.findall(file.read_text("utf-8"))]
    earlier = [one for each in imported for one in in_running_order(each, (*importers, file))]
    return list(dict.fromkeys([*earlier, file]))


def _module(file: Path, root: Path) -> str:
    def name(path: Path) -> str:
        return json.dumps(path.resolve().relative_to(root).as_posix())

    def taken(found: re.Match[str]) -> str:
        return f"const {found[1]} = modules[{name(file.parent / found[2])}];" if found[1] else ""

    source = file.read_text("utf-8")
    code = EXPORT.sub("", IMPORT.sub(taken, source))
    if unknown := UNKNOWN.search(code) or NESTED.search(code):
        raise ValueError(f"{file} has a line that cannot be joined: {unknown[0].strip()}")
    return MODULE.format(name=name(file), code=code, exports=", ".join(EXPORT.findall(source)))


def plain_script(file: Path) -> str:
    return str(jsmin(file.read_text("utf-8")))
