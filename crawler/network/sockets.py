"""How many connections a crawl may hold, which follows from the system's limit on open files."""

import sys

_WANTED = 10_240  # the most that every macOS grants
_WINDOWS_SELECT = 512  # Python's select() watches no more


def _socket_limit() -> int:
    if sys.platform == "win32":
        return _WINDOWS_SELECT
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return _WANTED if hard == resource.RLIM_INFINITY else min(hard, _WANTED)


def requests_at_once() -> int:
    """Most of them only wait out a host's delay. Each keeps a connection open, and finished hosts' linger."""
    return _socket_limit() // 5


def allow_many_sockets() -> None:
    """A process starts with a limit of 256 or 1,024, and may raise it."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _socket_limit():
            resource.setrlimit(resource.RLIMIT_NOFILE, (_socket_limit(), hard))
