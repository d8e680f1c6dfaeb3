import pytest
from playwright.sync_api import expect

from tests.web.measure.bench import Bench


@pytest.fixture
def open_bench(server, devices):
    """Opens a preset, by name, or a scene as its host."""

    def open_room(source, device=devices.desktop, on=server, **options):
        room = on.create_room(**{"preset" if isinstance(source, str) else "scene": source})
        page = device(**options)
        entry = f"'gustlab:host:{room['code']}', '{room['host_key']}'"
        page.add_init_script(f"localStorage.setItem({entry})")
        page.goto(devices.insecure(f"{on.url}/r/{room['code']}?view=screen"))
        bench = Bench(page)
        bench.room = room
        expect(bench.button("Measure")).to_be_visible()
        expect(bench.button("Reset")).to_be_visible()
        return bench

    return open_room
