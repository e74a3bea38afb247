"""How every command starts and ends. It imports next to nothing first, so that an early Ctrl-C is already caught."""

import gc
import io
import os
import sys


def start(program: str, module: str, name: str) -> None:
    """Run the command that `module` declares as `name`, and exit. Ctrl-C and a closed output end it quietly."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    try:
        import signal

        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
            signal.signal(signal.SIGINT, interrupt)
        _prepare_streams()
        code = _exit_code(program, module, name)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the work is done
    except BrokenPipeError:
        code = 141
    except BaseException as error:
        # An extension module that is interrupted while it loads raises an error of its own.
        if not (interrupted or isinstance(error, KeyboardInterrupt)):
            raise
        code = 130
    finally:
        import signal  # the first Ctrl-C may have come before it

        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # another Ctrl-C ends the wait for workers, in silence
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again at exit, and print the error
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # or the interpreter would walk every object on its way out
    sys.exit(code)


def _prepare_streams() -> None:
    """Output is UTF-8. A closed descriptor is filled, or the next file to be opened would take its place."""
    if sys.stdout is None:
        reader, writer = os.pipe()
        os.close(reader)  # so printing ends the command, as with any closed pipe
        sys.stdout = open(os.dup2(writer, 1), "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.dup2(os.open(os.devnull, os.O_WRONLY), 2), "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _exit_code(program: str, module: str, name: str) -> int:
    # NumPy's threads, one a core, would spin for a tenth of a second before they sleep. This is 2**20 cycles.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    from analysis.workers import collect_garbage_less_often

    collect_garbage_less_often()
    from importlib import import_module

    from analysis.command import EXPECTED_FAILURES, explain
    from analysis.terminal import say

    try:
        code = getattr(import_module(module), name).run(program, sys.argv[1:])
        sys.stdout.flush()
    except SystemExit as ending:  # from the parser, after help or a mistake
        code = ending.code
    except BrokenPipeError:
        raise
    except EXPECTED_FAILURES as error:
        say(f"error: {explain(error)}")
        code = 1
    return code or 0
