"""What an administrator may set. Each field is also the variable GUSTLAB_<FIELD>."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from gustlab.limits import MAX_BODIES
from gustlab_server.network import is_ip_address

Port = Annotated[int, Field(ge=0, le=65535)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GUSTLAB_", env_ignore_empty=True, allow_inf_nan=False, frozen=True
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

    @field_validator("data")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        return folder.expanduser()

    @field_validator("node_address")
    @classmethod
    def _check_address(cls, address: str | None) -> str | None:
        if address is not None:
            host, _, port = address.rpartition(":")
            if not is_ip_address(host.strip("[]")) or not port.isdecimal():
                raise ValueError("expected an IP address and a port, such as 10.0.0.5:8000")
        return address

    @field_validator("public_url")
    @classmethod
    def _keep_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme not in {"http", "https"} or not parts.hostname or extras:
            raise ValueError("expected an address such as https://lab.example.org, with no path")
        return f"{parts.scheme}://{parts.netloc.lower()}"
