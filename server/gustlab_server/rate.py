"""Token buckets, which enforce every `Rate`. Times are monotonic seconds."""

from gustlab_server.limits import Rate

MAX_KEYS = 10_000


class Bucket:
    """An allowance that refills steadily. It can be overdrawn, and the debt is then waited off."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._level = rate.burst
        self._filled_at: float | None = None

    def is_empty(self, now: float) -> bool:
        if self._filled_at is not None:
            gained = (now - self._filled_at) * self._rate.per_second
            self._level = min(self._rate.burst, self._level + gained)
        self._filled_at = now
        return self._level < 1

    def wait(self, now: float) -> float:
        """Seconds until the bucket is no longer empty."""
        return (1 - self._level) / self._rate.per_second if self.is_empty(now) else 0.0

    def spend(self, amount: float) -> None:
        self._level -= amount

    def take(self, now: float, amount: float = 1) -> bool:
        """Spend `amount`, unless the bucket is empty."""
        if self.is_empty(now):
            return False
        self.spend(amount)
        return True


class Buckets:
    """A bucket for each key that has spent anything lately, in memory only."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def is_empty(self, key: str, now: float) -> bool:
        bucket = self._buckets.get(key)
        return bucket is not None and bucket.is_empty(now)

    def take(self, key: str, now: float, amount: float = 1) -> bool:
        return self._bucket(key).take(now, amount)

    def book(self, key: str, now: float, longest: float, amount: float = 1) -> float | None:
        """Take the next place in the queue, and give the wait; None if that is over `longest`."""
        bucket = self._bucket(key)
        if (delay := bucket.wait(now)) > longest:
            return None
        bucket.spend(amount)
        return delay

    def _bucket(self, key: str) -> Bucket:
        bucket = self._buckets.pop(key) if key in self._buckets else Bucket(self._rate)
        self._buckets[key] = bucket  # now the last to give way
        if len(self._buckets) > MAX_KEYS:
            del self._buckets[next(iter(self._buckets))]
        return bucket
