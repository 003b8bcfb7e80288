"""Go: a build cache that lasts, though no solution can write to it."""

import os

from judge.language.build import SHARED_BUILD_LIMITS, CompileError
from judge.language.compiler import Compiler, Groundwork
from judge.language.hooks import Hooks

_USUAL_PACKAGES = """bufio bytes container/heap container/list errors fmt io io/ioutil log math
math/big math/bits math/rand os reflect regexp sort strconv strings time unicode"""
# Where Go keeps its cache when HOME is the scratch folder, on Linux and on macOS.
_CACHES = (".cache", "Library")


class Go(Hooks):
    def groundwork(self, compiler: Compiler) -> Groundwork:
        """Each build gets its own copy of a cache that holds the usual standard packages."""
        tool = compiler.toolchain.tool
        root = os.path.dirname(os.path.dirname(tool))
        parts = [os.path.join(root, name) for name in ("src", "pkg", "VERSION", "go.env")]
        # Debian spreads the installation over /usr/lib and /usr/share, with links between them.
        installation = [os.path.realpath(path) for path in parts if os.path.exists(path)]
        environment = {"GOROOT": root, "GOCACHE": "", "XDG_CACHE_HOME": ""}
        command = (tool, "build", *compiler.flags, *_USUAL_PACKAGES.split())
        given = Groundwork(readable=installation, environment=environment)
        try:
            folder = compiler.shared_build(
                "Go's standard packages, once",
                command,
                compiler.call(command, given, SHARED_BUILD_LIMITS),
                products=_CACHES,
            ).folder
        except CompileError:  # The source's own build will say what is wrong.
            return given
        files = {name: f"{folder}/{name}" for name in _CACHES if os.path.isdir(f"{folder}/{name}")}
        return Groundwork(readable=installation, environment=environment, files=files)


HOOKS = Go()
