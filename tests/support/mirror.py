"""What a client knows of a room, worked out from the messages as docs/protocol.md describes."""


class Mirror:
    def __init__(self):
        self.state = {}  # the latest message of each type
        self._by_handle = {}

    @property
    def bodies(self):
        """Each body's description by its id, with `x`, `y` and `angle` once it has a pose."""
        return {body["id"]: body for body in list(self._by_handle.values())}

    def apply(self, message):
        if message["type"] == "bodies":
            self._describe(message)
        elif message["type"] == "frame":
            self._move(message["bodies"], message["scale"])
        self.state[message["type"]] = message

    def _describe(self, message):
        if message["reset"]:
            self._by_handle = {}
        for handle in message["remove"]:
            self._by_handle.pop(handle, None)
        self._by_handle.update({body["n"]: dict(body) for body in message["set"]})
        for handle, x, y, angle in _fours(message["rest"]):
            self._by_handle[handle].update(x=x, y=y, angle=angle)

    def _move(self, numbers, scale):
        handle = 0
        for gap, x, y, angle in _fours(numbers):
            handle += gap
            self._by_handle[handle].update(x=x / scale, y=y / scale, angle=angle / 1000)


def winds_of(frame):
    """Each blowing person's control in hundredths, by their id."""
    winds, person = {}, 0
    for packed in frame["winds"]:
        person += packed // 201**2
        winds[person] = (packed // 201 % 201 - 100, packed % 201 - 100)
    return winds


def _fours(numbers):
    return zip(*[iter(numbers)] * 4, strict=True)
