"""The process in which a user's function runs. It answers each line of JSON with one line."""

import os
import sys
import threading
import time
from queue import SimpleQueue
from typing import BinaryIO

import msgspec

from workers.arena import functions
from workers.arena.functions import BadAnswer, BadFunction, Json

GRACE_SECONDS = 2


def main(name: str) -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the function reads or prints must stay out of these two.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=(requests, lines), daemon=True).start()

    def answer(body: Json) -> None:
        answers.write(msgspec.json.encode(body) + b"\n")
        answers.flush()

    try:
        function = functions.load(name)
    except BadFunction as bad:
        answer(_fault(bad))
        return
    answer({"wants_events": function.wants_events})
    while line := lines.get():
        try:
            answer({"move": function.ask(*msgspec.json.decode(line))})
        except BadAnswer as bad:
            answer(_fault(bad))


def _fault(bad: Exception) -> Json:
    text = f"{bad}\n{functions.traceback_text(bad)}".strip()
    return {"fault": text.encode(errors="backslashreplace").decode()}


def _read(requests: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    """The pipe ends with the parent, however that ends, and the function may never return."""
    for line in requests:
        lines.put(line if line.endswith(b"\n") else b"")
    lines.put(b"")
    time.sleep(GRACE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except BrokenPipeError:
        os._exit(1)
