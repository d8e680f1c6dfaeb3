"""The compose files, as Docker Compose itself reads them. That needs no Docker engine."""

import ipaddress
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from gustlab_server.settings import Settings
from tests.hosting.programs import DOCKER, find_program
from tests.support.server import clean_environment

FILES = ["compose.yaml", "compose.cluster.yaml"]
EXAMPLE = (DOCKER / "env.example").read_text()


def compose_command():
    docker = shutil.which("docker")
    version = docker and subprocess.run(
        [docker, "compose", "version"], capture_output=True, check=False
    )
    if version and version.returncode == 0:
        return [docker, "compose"]
    return [find_program("docker-compose")]


def read(tmp_path, file, settings):
    folder = shutil.copytree(DOCKER, tmp_path / "docker")
    (folder / ".env").write_text(settings)
    command = [*compose_command(), "-f", file, "config"]
    return subprocess.run(
        command, cwd=folder, env=clean_environment(), capture_output=True, text=True, check=False
    )


def configuration(tmp_path, file):
    result = read(tmp_path, file, EXAMPLE.replace("REDIS_PASSWORD=", "REDIS_PASSWORD=secret"))
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)


@pytest.mark.parametrize("file", FILES)
def test_only_caddy_is_exposed_and_every_name_leads_somewhere(tmp_path, file):
    config = configuration(tmp_path, file)
    services = config["services"]
    subnet = config["networks"]["default"]["ipam"]["config"][0]["subnet"]

    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert services["caddy"]["environment"]["UPSTREAM"].partition(":")[0] in services
    for service in services.values():
        for volume in service.get("volumes", []):
            source = volume["source"] if isinstance(volume, dict) else volume.partition(":")[0]
            assert source in config["volumes"] or Path(source).exists()
        if build := service.get("build"):
            assert Path(build["context"], build["dockerfile"]).is_file()
            assert service["environment"]["GUSTLAB_TRUSTED_PROXIES"] == subnet
            names = re.findall(r"GUSTLAB_(\w+)", " ".join(service["environment"]))
            assert {name.lower() for name in names} <= set(Settings.model_fields)


def test_nginx_lists_exactly_the_nodes_and_no_other_container_can_take_their_addresses(tmp_path):
    config = configuration(tmp_path, "compose.cluster.yaml")
    nodes = [service for service in config["services"].values() if "build" in service]
    addresses = [node["networks"]["default"]["ipv4_address"] for node in nodes]
    pool = ipaddress.ip_network(config["networks"]["default"]["ipam"]["config"][0]["ip_range"])

    assert re.findall(r"server ([\d.]+):", (DOCKER / "nginx/site.conf").read_text()) == addresses
    assert [ipaddress.ip_address(address) in pool for address in addresses] == [False, False]


@pytest.mark.parametrize(
    ("file", "settings", "missing"),
    [("compose.yaml", "", "DOMAIN"), ("compose.cluster.yaml", EXAMPLE, "REDIS_PASSWORD")],
    ids=["domain", "password"],
)
def test_a_missing_setting_is_named(tmp_path, file, settings, missing):
    result = read(tmp_path, file, settings)

    assert result.returncode != 0
    assert f"set {missing} in docker/.env" in result.stderr
