"""The entry point of the `yukari` command. Its verbs are in `yukari.commands`."""

from analysis.start import start


def main() -> None:
    start("yukari", "yukari.commands", "YUKARI")
