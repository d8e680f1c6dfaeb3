"""A real server whose files can no longer grow."""

import sys

import psutil
import pytest

from tests.support.scenes import gas


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's file size limit")
def test_the_lesson_goes_on_says_why_it_is_unsaved_and_is_saved_once_it_can_be(start_server):
    server = start_server()
    room = server.create_room(scene=gas(50))
    host = server.host(room)
    process = psutil.Process(server.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)

    process.rlimit(psutil.RLIMIT_FSIZE, (8192, usual[1]))
    assert "disk is full" in host.until(lambda: host.state["room"]["storage_error"])
    refusal = server.http.post("/api/scenes", json={"scene": gas(2)})
    assert (refusal.status_code, "disk is full" in refusal.json()["message"]) == (507, True)
    host.do("spawn", shape="disc", id="unsaved")
    copy = server.host(server.join(room["code"], "phone").do("copy"))
    copy.until(lambda: copy.state["room"]["storage_error"])

    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    for client in [host, copy]:
        client.until(lambda client=client: client.state["room"]["storage_error"] is None)
    server.kill()
    server.start()
    for code in [room["code"], copy.welcome["code"]]:
        assert "unsaved" in server.join(code).bodies
