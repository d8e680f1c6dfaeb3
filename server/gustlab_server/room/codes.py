"""Room codes, and the secrets that open a seat or give control."""

import hashlib
import secrets

# Without vowels a code spells no word, and nothing in it looks like a digit.
CODE_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 5


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def canonical_code(text: str) -> str | None:
    """The code as it is stored, or None if no room can have it."""
    code = text.upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else None


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def fingerprint(secret: str) -> str:
    """What is kept in a secret's place, so that a copy of the database opens nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
