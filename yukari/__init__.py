"""Mine entities and their relations from the web. Each verb of the `yukari` command is a function here.

Nothing is imported until it is used. See docs/api.md.
"""

TYPE_CHECKING = False  # as in `typing`, which is slow to import before a command can catch Ctrl-C
if TYPE_CHECKING:
    from yukari.api import *  # noqa: F403

_VERBS = """add check cluster crawl dictionary evaluate expand export info models network pairs prune remove run
    search table""".split()
__all__ = [*_VERBS, "Cancelled", "Message", "Progress", "YukariError", "listening", "open_corpus"]  # noqa: F405


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'yukari' has no attribute '{name}'")
    from yukari import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
