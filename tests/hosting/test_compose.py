"""The compose files, as Docker Compose itself reads them. That needs no Docker engine."""

import ipaddress
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from gustlab_server.settings import Settings
from tests.hosting.programs import DOCKER, leave_out
from tests.support.manual import code_blocks
from tests.support.server import clean_environment

FILES = ["compose.yaml", "compose.cluster.yaml"]
EXAMPLE = (DOCKER / "env.example").read_text()


def compose_command():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            asked = subprocess.run(
                [*command, "version", "--short"], capture_output=True, check=False
            )
            if asked.returncode == 0 and not asked.stdout.startswith(b"1."):
                return command
    return leave_out("Docker Compose 2 or later")


def read(tmp_path, file, settings):
    folder = shutil.copytree(DOCKER, tmp_path / "docker")
    (folder / ".env").write_text(settings)
    command = [*compose_command(), "-f", file, "config"]
    return subprocess.run(
        command, cwd=folder, env=clean_environment(), capture_output=True, text=True, check=False
    )


def configuration(tmp_path, file, added=""):
    settings = EXAMPLE.replace("REDIS_PASSWORD=", "REDIS_PASSWORD=secret") + added
    result = read(tmp_path, file, settings)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout.replace("$$", "$"))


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
            assert service["environment"]["GUSTLAB_PUBLIC_URL"] == "https://gustlab.example.org"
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


@pytest.mark.parametrize(
    ("file", "kept"),
    [("compose.yaml", {}), ("compose.cluster.yaml", {"PORT": "8000", "NODE_ADDRESS": ""})],
)
def test_every_setting_in_the_env_file_reaches_the_server(tmp_path, file, kept):
    given = {name.upper(): str(9000 + n) for n, name in enumerate(Settings.model_fields)}
    given["PASSPHRASE"] = 'costs $5 # or "so" $HOME'
    lines = "".join(f"GUSTLAB_{name}='{value}'\n" for name, value in given.items())
    services = configuration(tmp_path, file, lines)["services"]

    for node in [service for service in services.values() if "build" in service]:
        assert {name: node["environment"][f"GUSTLAB_{name}"] for name in given} == given | kept
    upstream = services["caddy"]["environment"]["UPSTREAM"]
    assert upstream == ("nginx:8080" if kept else f"gustlab:{given['PORT']}")


@pytest.mark.parametrize(
    ("file", "heading"),
    [
        ("compose.yaml", "# One server: upgrade"),
        ("compose.cluster.yaml", "# Several nodes: upgrade"),
    ],
)
def test_the_upgrade_fetches_new_images_and_replaces_every_container(tmp_path, file, heading):
    services = set(configuration(tmp_path, file)["services"])
    [script] = [block for block in code_blocks("docs/hosting.md", "sh") if heading in block]
    commands = [
        shlex.split(line) for line in re.findall(r"^docker compose (.+)", script, re.MULTILINE)
    ]

    for words in commands:  # Compose refuses an unknown option even when asked for help
        subprocess.run([*compose_command(), *words, "--help"], capture_output=True, check=True)
    assert commands[:2] == [["build", "--pull"], ["pull", "--ignore-buildable"]]
    # A change to a mounted file is no reason for Compose to replace a container.
    forced = [words for words in commands if words[0] == "up" and "--force-recreate" in words]
    assert set().union(*(services & set(words) or services for words in forced)) == services
