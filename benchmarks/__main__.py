"""Run every benchmark, or the named ones, and print their tables as Markdown."""

import pkgutil
from importlib import import_module
from inspect import signature

import benchmarks
from benchmarks.harness import data_parser

if __name__ == "__main__":
    modules = {m.name: import_module(f"benchmarks.{m.name}") for m in pkgutil.iter_modules(benchmarks.__path__)}
    # A `main` with no parameter reads arguments of its own, and is run by itself.
    mains = {name: module.main for name, module in modules.items() if hasattr(module, "main")}
    runnable = {name: main for name, main in mains.items() if signature(main).parameters}
    parser = data_parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(runnable)} (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(runnable):
        parser.error(f"there is no benchmark called {min(unknown)}")
    for name in arguments.names or runnable:
        print(f"\n## {name}", flush=True)
        runnable[name](arguments.data)
