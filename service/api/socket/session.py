"""One socket, from its handshake to its close: who is there, and an answer to each request."""

import json
import socket
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import gevent
from gevent.pool import Pool
from websockets.frames import CloseCode

from service.api import body, problems
from service.api.schemas.socket import read, take_id, take_op
from service.api.socket.operations import OPERATIONS, READING, Answer
from service.api.socket.pushes import Pushes
from service.api.socket.wire import Wire
from service.app.access.gate import Visitor
from service.app.errors import ErrorCode
from service.app.runtime import metrics
from service.app.streaming.frames import encode
from service.app.vocabulary import Problem, Unavailable, timestamp
from service.app.wiring import Service

TICK_SECONDS = 10
"""Also how long a client has to say hello."""
PING_TICKS = 2
"""After so much silence the client is pinged, and after three times as much dropped."""
GAMES_AT_ONCE = 16
_PENALTY_SECONDS = 0.005

Parsed = dict[str, Any] | Exception


class Session:
    def __init__(self, service: Service, client: socket.socket, visitor: Visitor) -> None:
        """Raises if there is no room for another stream. Otherwise `close` must follow."""
        self._service = service
        self._visitor = visitor
        self._greeted = False
        self._silent_ticks = 0
        self._busy = False
        self._stopping = False
        self._stop_listening: Callable[[], None] | None = None
        self._wire = Wire(client)
        self._pushes = Pushes(self._wire, self._stays)
        self._pushes.hold_with(lambda: service.gate.hold(visitor))

    def serve(self) -> None:
        """Nothing more is read while requests are answered, which holds back a hasty client."""
        wire = self._wire
        with closing(gevent.get_hub().loop.timer(TICK_SECONDS, TICK_SECONDS)) as timer:
            timer.start(self._tick)
            while wire.open:
                messages = wire.receive()
                self._silent_ticks = 0
                if messages:
                    self._answer_all(messages)
                wire.backlog.wait_for_room()

    def stop(self) -> None:
        """The server is stopping. A request that has begun still gets its answer."""
        self._stopping = True
        if not self._busy:
            self._check()

    def close(self) -> None:
        if self._stop_listening:
            self._stop_listening()
        self._pushes.close()
        self._wire.finish()

    def _tick(self) -> None:
        """One timer for the socket's life costs less than one for each read. It must not wait."""
        wire = self._wire
        # Nothing is read while either side is at work, so silence then says nothing.
        self._silent_ticks = 1 if self._busy or wire.backlog.behind else self._silent_ticks + 1
        if not wire.open:
            wire.hang_up()
        elif not self._greeted:
            wire.close(CloseCode.POLICY_VIOLATION, "No hello came in time.")
        elif self._silent_ticks > 3 * PING_TICKS:
            wire.close(CloseCode.GOING_AWAY, "Pings were not answered.")
        elif self._silent_ticks % PING_TICKS == 0:
            wire.ping()
            # In case a revocation went unheard. A stream checks for itself.
            if self._visitor.caller and self._pushes.idle:
                gevent.spawn_raw(self._check)

    def _answer_all(self, messages: list[bytes]) -> None:
        requests, self._busy = [_parse(message) for message in messages], True
        while requests and not (self._greeted and len(requests) > 1):
            self._answer(requests.pop(0))
        if requests:
            by_game: dict[str, list[Parsed]] = defaultdict(list)
            for request in requests:
                by_game[str(isinstance(request, dict) and request.get("game"))].append(request)
            Pool(GAMES_AT_ONCE).map(self._answer_in_order, by_game.values())
        self._busy = False
        if self._stopping:
            self.stop()

    def _answer_in_order(self, requests: list[Parsed]) -> None:
        for request in requests:
            self._answer(request)
            time.sleep(0)

    def _answer(self, request: Parsed) -> None:
        if self._stopping or not self._wire.open:
            return
        began, meter = time.perf_counter(), self._service.meter
        request_id, op, status = None, "other", 200
        try:
            if isinstance(request, Exception):
                raise request
            request_id = take_id(request)
            op = take_op(request)
            answer = {"ok": True, **self._carry_out(op, request)}
        except Exception as error:
            problem = problems.describe(error)
            answer, status = {"ok": False, "problem": problem}, problem.status
            if seconds := problems.retry_after(error, status):
                answer["retry_after"] = seconds
        # An id may hold half a surrogate pair, which only `json` can write.
        echo = request_id if type(request_id) is int else json.dumps(request_id)
        self._wire.send(b'{"id":%b,%b' % (str(echo).encode(), encode(answer)[1:]))
        meter.count(metrics.REQUESTS, "SOCKET", op, str(status))
        meter.time(metrics.LATENCY, time.perf_counter() - began, "SOCKET", op)
        if op == "other" or status == 429:
            # These spend no rate, and would otherwise come as fast as they can be answered.
            time.sleep(_PENALTY_SECONDS)
        elif status in (401, 403):
            self._check()

    def _carry_out(self, op: str, request: dict[str, Any]) -> Answer:
        if op == "hello" and not self._greeted:
            return self._greet(read(op, request)["token"])
        self._service.gate.admit_again(self._visitor)
        if op == "hello" or not self._greeted:
            raise problems.Malformed(ErrorCode.BAD_REQUEST, "hello comes first, and once.")
        if op not in READING:
            self._visitor.player.require("play")
        return OPERATIONS[op](self._service, self._pushes, self._visitor, read(op, request))

    def _greet(self, token: str | None) -> Answer:
        gate = self._service.gate
        visitor = gate.admit(self._visitor.address, token)
        self._pushes.hold_with(lambda: gate.hold(visitor))
        self._visitor, self._greeted = visitor, True
        self._stop_listening = gate.when_in_doubt(visitor, self._check)
        return {"player": visitor.player_id, "at": timestamp(self._service.clock())}

    def _check(self) -> None:
        with suppress(Unavailable):
            if self._stopping and not self._busy:
                self._wire.close(CloseCode.GOING_AWAY, "The server is stopping. Connect again.")
                return
            try:
                self._service.gate.require_token_stands(self._visitor)
            except Problem as ended:
                self._wire.close(CloseCode.POLICY_VIOLATION, ended.detail)

    def _stays(self) -> bool:
        self._check()
        return self._wire.open and not self._stopping


def _parse(message: bytes) -> Parsed:
    try:
        return body.parse(message)
    except Exception as error:
        return error
