"""Mine entities and their relations from the web. Each verb of the `yukari` command is a function here.

Nothing is imported until it is used. See docs/api.md.
"""

TYPE_CHECKING = False  # as in `typing`, which is slow to import before a command can catch Ctrl-C
if TYPE_CHECKING:
    from yukari.api import *  # noqa: F403


def __getattr__(name: str) -> object:
    from importlib import import_module

    api = import_module("yukari.api")
    if name != "__all__" and name not in api.__all__:
        raise AttributeError(f"module 'yukari' has no attribute '{name}'")
    return getattr(api, name)


def __dir__() -> object:
    return __getattr__("__all__")
