"""A polite crawl of 1,000 slow loopback hosts, some of them dead, beside the time that the delays allow."""

import asyncio
import multiprocessing
import shutil
import socket
import time
from contextlib import ExitStack, suppress

from analysis.corpus.store import Store
from benchmarks.harness import SCRATCH, module, print_table, timed
from crawler.network.hosts import DEFAULT_DELAY
from crawler.network.sockets import allow_many_sockets

_HOSTS, _PAGES = 1000, 30
_LATENCIES = (0.05, 0.1, 0.2, 0.3)
_DEAD_EVERY = 25  # one host in so many refuses connections, and another never answers
_PAGE = b"<title>A page</title>" + b"<p>A paragraph of about the usual length, on a page of 30 kB." * 500


def _serve(listeners: list[socket.socket]) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        port = writer.get_extra_info("sockname")[1]
        with suppress(EOFError, OSError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                await asyncio.sleep(latencies[port])
                path = request.split(b" ", 2)[1]
                body = b"" if path == b"/robots.txt" else _PAGE + b"%d%b" % (port, path)
                writer.write(
                    b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % len(body) + body
                )
        writer.close()

    latencies = {one.getsockname()[1]: _LATENCIES[n % len(_LATENCIES)] for n, one in enumerate(listeners)}
    loop = asyncio.new_event_loop()
    for listener in listeners:
        loop.run_until_complete(asyncio.start_server(answer, sock=listener))
    loop.run_forever()


def _crawl(hosts: int, pages: int) -> tuple[float, ...]:
    allow_many_sockets()
    folder = SCRATCH / "crawl-hosts"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(hosts)]
        live = []
        for number, one in enumerate(sockets):
            one.bind(("127.0.0.1", 0))
            if number % _DEAD_EVERY > 1:
                live.append(one)
            elif number % _DEAD_EVERY:
                one.listen()
        urls = (f"http://127.0.0.1:{one.getsockname()[1]}/{page}\n" for one in sockets for page in range(pages))
        (folder / "urls.txt").write_text("".join(urls))
        server = multiprocessing.Process(target=_serve, args=(live,), daemon=True)
        server.start()
        stack.callback(server.terminate)
        arguments = (f"file={folder / 'urls.txt'}", f"corpus={folder / 'corpus'}", f"delay={DEFAULT_DELAY}")
        started = time.time()
        timing = timed(module("scrapy", "crawl", "urls", *(word for one in arguments for word in ("-a", one))))
    with Store(folder / "corpus") as store:
        times = [fetch.time for fetch in store.history()]
    assert len(times) == len(live) * pages, f"{len(times)} of {len(live) * pages} pages were kept"
    allowed = (pages + 1) * max(_LATENCIES) + (pages - 1) * DEFAULT_DELAY  # the slowest host, robots.txt included
    last = max(times) - started
    return pages, allowed, last, timing.seconds, timing.seconds / allowed, timing.megabytes


def main(_data: object = None) -> None:
    print_table(
        f"A polite crawl of {_HOSTS:,} hosts, start-up included",
        ["Pages a host", "Delays allow, s", "Last page, s", "Whole command, s", "Times the first", "MB"],
        [_crawl(_HOSTS, _PAGES)],
    )


if __name__ == "__main__":
    main()
