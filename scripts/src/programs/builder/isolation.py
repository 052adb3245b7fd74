"""As sitecustomize, it lets a script import only the standard library and the judge's packages."""

import os
import sys
from importlib.machinery import PathFinder

PACKAGES: "list[str]" = os.environ.pop("JUDGE_PACKAGES", "").split()
OWN_FOLDER: str = os.path.dirname(__file__)
STANDARD: "list[str]" = [it for it in sys.path if it != OWN_FOLDER and "-packages" not in it]
STANDARD = [it for it in STANDARD if it.startswith((sys.base_prefix, sys.base_exec_prefix))]


class Guard:
    def find_spec(self, name: str, path: object = None, *_: object) -> None:
        # One of the judge's packages may need others.
        is_supplied = name in PACKAGES or any(it in sys.modules for it in PACKAGES)
        if path is None and not is_supplied and PathFinder.find_spec(name, STANDARD) is None:
            raise ModuleNotFoundError(f"the judge has no module named {name!r}", name=name)


sys.meta_path.insert(sys.meta_path.index(PathFinder), Guard())
