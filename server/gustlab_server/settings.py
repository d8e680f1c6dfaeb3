"""What an administrator may set. Each field is also the variable GUSTLAB_<FIELD>."""

import ipaddress
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from gustlab.limits import MAX_BODIES
from gustlab_server.network import is_ip_address

PREFIX = "GUSTLAB_"
MAX_PORT = 65535

Port = Annotated[int, Field(ge=0, le=MAX_PORT)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, allow_inf_nan=False, frozen=True
    )

    host: str = "0.0.0.0"
    port: Port | None = None
    data: Path = Field(default_factory=lambda: user_data_path("gustlab", appauthor=False))
    no_browser: bool = False
    public_url: str | None = None
    passphrase: Annotated[SecretStr, Field(min_length=1)] | None = None
    trusted_proxies: str = "127.0.0.1,::1"

    store: SecretStr | None = None
    node_address: str | None = None
    room_days: float = Field(default=30, gt=0, le=36_500)
    max_stored_mb: float = Field(default=2048, gt=0)

    max_bodies: int = Field(default=5000, ge=1, le=MAX_BODIES)
    max_rooms: int = Field(default=2000, ge=1)
    max_clients: int = Field(default=5000, ge=1)
    idle_seconds: float = Field(default=60, gt=0)

    metrics_host: str = "127.0.0.1"
    metrics_port: Port | None = None

    @property
    def store_url(self) -> str | None:
        return self.store.get_secret_value() if self.store else None

    @field_validator("data")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        return folder.expanduser()

    @field_validator("node_address")
    @classmethod
    def _check_address(cls, address: str | None) -> str | None:
        if address is not None:
            host, _, port = address.rpartition(":")
            if not is_ip_address(host.strip("[]")) or not _is_port(port):
                raise ValueError("expected an IP address and a port, such as 10.0.0.5:8000")
        return address

    @field_validator("trusted_proxies")
    @classmethod
    def _check_networks(cls, listed: str) -> str:
        """uvicorn would take anything else for a name, which no connection ever has."""
        for entry in [] if listed == "*" else filter(None, map(str.strip, listed.split(","))):
            try:
                ipaddress.ip_network(entry)
            except ValueError:
                expected = "IP addresses or networks, such as 10.0.0.5,10.1.0.0/24"
                raise ValueError(f"expected {expected}, got {entry!r}") from None
        return listed

    @field_validator("public_url")
    @classmethod
    def _keep_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme not in {"http", "https"} or not parts.hostname or extras:
            raise ValueError("expected an address such as https://lab.example.org, with no path")
        _, colon, port = parts.netloc.rpartition("]")[2].partition(":")
        if colon and not _is_port(port):
            raise ValueError(f"expected a port from 1 to {MAX_PORT}, got {port!r}")
        return f"{parts.scheme}://{parts.netloc.lower()}"


def misspelt_variables(names: Iterable[str]) -> dict[str, str]:
    """The variables that are nearly settings, each with the one that was probably meant."""
    known = [field.upper() for field in Settings.model_fields]
    return {
        name: PREFIX + close[0]
        for name in names
        if name.startswith(PREFIX)
        and (rest := name.removeprefix(PREFIX).upper()) not in known
        and (close := get_close_matches(rest, known, n=1, cutoff=0.8))
    }


def _is_port(text: str) -> bool:
    return text.isdecimal() and 0 < int(text) <= MAX_PORT
