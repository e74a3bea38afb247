"""The options of `yukari serve`."""

from dataclasses import dataclass

from analysis.options import option


@dataclass(frozen=True)
class ServeOptions:
    port: int | None = option(None, "the port on this machine (default: a free one)", minimum=0, maximum=65535)
    no_browser: bool = option(False, "only print the address")
