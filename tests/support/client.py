"""A client on a real websocket. A thread of its own reads and acknowledges, as a page does."""

import itertools
import json
import threading
from collections import defaultdict, deque
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.mirror import Mirror
from tests.support.waiting import PATIENCE


class Client:
    def __init__(self, url, *, acks=True, **options):
        opening = connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=1, **options)
        self.socket = opening.__enter__()
        self.acks = acks
        self.frames = 0
        self._mirror = Mirror()
        self.state = self._mirror.state
        self._unread = defaultdict(lambda: deque(maxlen=2000))
        self._answers = {}
        self._refs = itertools.count(1)
        self._changed = threading.Condition()
        self._ended = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def hello(self, view="screen", **fields):
        self.send("hello", **{"protocol": 1, "view": view, **fields})
        return self

    @property
    def welcome(self):
        return self.until(lambda: self.state.get("welcome"))

    @property
    def seat(self):
        return self.welcome["seat"]

    @property
    def id(self):
        return self.welcome["you"]["id"]

    @property
    def bodies(self):
        with self._changed:
            return self._mirror.bodies

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}, separators=(",", ":")))  # as pages do

    def call(self, kind, /, **fields):
        """Send a command, and give its reply, `done` or `error`."""
        ref = next(self._refs)
        self.send(kind, ref=ref, **fields)
        return self.until(lambda: self._answers.pop(ref, None))

    def do(self, kind, /, **fields):
        answer = self.call(kind, **fields)
        assert answer["type"] != "error", answer
        return answer

    def refused(self, kind, /, **fields):
        """Send a command that must fail, and give the error's code."""
        answer = self.call(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    def wait(self, kind, predicate=lambda message: True):
        """The oldest unread message of this type that fits. Older ones are discarded."""

        def find():
            while self._unread[kind]:
                if predicate(message := self._unread[kind].popleft()):
                    return message
            return None

        return self.until(find)

    def frame(self, predicate=lambda frame: True):
        """The first fitting frame from now on."""
        with self._changed:
            self._unread["frame"].clear()
        return self.wait("frame", predicate)

    def until(self, condition):
        """Wait until `condition` gives something true, and return that."""
        with self._changed:
            result = self._changed.wait_for(lambda: condition() or self._ended, PATIENCE)
        assert result, f"Gave up waiting; the last error was {self.state.get('error')}"
        if result is True and self._ended:
            assert condition(), f"Closed with {self.socket.close_code}: {self.state.get('error')}"
        return result

    def closed(self):
        """Wait for the server to close the socket, and give the close code."""
        self._reader.join(PATIENCE)
        assert self._ended, "The socket stayed open"
        return self.socket.close_code

    def close(self):
        self.socket.close()

    def _read(self):
        try:
            with suppress(ConnectionClosed):
                for text in self.socket:
                    self._take(text)
        finally:
            self.socket.close()
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _take(self, text):
        message = json.loads(text)
        with self._changed:
            self.frames += message["type"] == "frame"
            self._mirror.apply(message)
            self._unread[message["type"]].append(message)
            if message.get("ref") is not None:
                self._answers[message["ref"]] = message
            self._changed.notify_all()
        if message["type"] == "frame" and self.acks:
            with suppress(ConnectionClosed):  # later messages may still be waiting to be read
                self.send("ack", seq=message["seq"])
