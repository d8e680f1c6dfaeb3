"""Hosts, displays and pupils, and the ways from one to another."""

from gustlab_server.limits import HOSTS_PER_ROOM


def role(client):
    you = client.state["you"]
    return "host" if you["host"] else "display" if you["display"] else "pupil"


def becomes(client, name):
    client.until(lambda: role(client) == name)


def test_a_display_neither_controls_nor_counts(server, room, host, pupil):
    host.do("rules", teams=True, allow={"grab": True, "edit": True})
    host.do("ask", text="How far?")
    projector = server.join(room["code"])
    projector.do("answer", question=1, value=1)
    host.do("set_role", person=projector.id, role="display")
    window = server.join(room["code"], host_key=room["host_key"], display=True)
    for client in (projector, window):
        becomes(client, "display")
        assert not any(client.state["you"]["can"].values())
        assert client.state["you"]["team"] is None
        assert client.refused("spawn", shape="disc") == "forbidden"
        client.do("readout", system=True)
    for client in (projector, window, host):
        assert client.refused("answer", question=1, value=1) == "forbidden"
    assert (window.state["room"]["pupils"], window.state["question"]["question"]["answered"]) == (
        1,
        0,
    )
    host.do("set_role", person=pupil.id, role="pupil")  # which saves the room
    seat = projector.seat
    server.kill()
    server.start()
    again = server.join(room["code"], seat=seat)
    assert (role(again), again.state["question"]["question"]["answered"]) == ("display", 0)


def test_lent_control_is_taken_back_from_every_window_of_the_device(server, room, host, pupil):
    host.do("make_host", person=pupil.id, keep=True)
    key = pupil.wait("host_key")["host_key"]
    window = server.join(room["code"], host_key=key)
    assert window.refused("set_role", person=host.id, role="display") == "forbidden"
    host.do("set_role", person=pupil.id, role="pupil")
    for client in (pupil, window):
        assert client.refused("pause") == client.refused("take_control") == "forbidden"
    host.do("remove_person", person=pupil.id)
    assert window.closed() == 4003
    assert server.connect(room["code"]).hello(host_key=key).closed() == 4003
    host.do("readmit", person=pupil.id)
    back = server.join(room["code"], host_key=key)
    assert (back.id, role(back)) == (pupil.id, "pupil")


def test_the_owner_takes_control_back_whoever_has_it_now(server, room, host, pupil):
    friend = server.join(room["code"])
    host.do("make_host", person=pupil.id)
    pupil.do("make_host", person=friend.id)
    friend.do("rules", locked=True)
    assert friend.refused("remove_person", person=host.id) == "invalid"
    projector = server.join(room["code"], seat=host.seat, host_key=room["host_key"])
    assert role(projector) == "display"
    projector.do("take_control")
    key = projector.wait("host_key")["host_key"]
    projector.do("set_role", person=friend.id, role="pupil")
    seat = friend.seat
    server.kill()
    server.start()
    assert role(server.join(room["code"], host_key=key)) == "host"
    assert role(server.join(room["code"], seat=seat)) == "pupil"


def test_no_amount_of_sharing_ends_the_owners_key(server, room, host, pupil):
    for _ in range(HOSTS_PER_ROOM + 2):
        host.do("make_host", person=pupil.id, keep=True)
    assert role(server.host(room)) == "host"


def test_removing_a_pupil_calls_them_out_of_their_copy(server, host, pupil):
    own = server.host(pupil.do("copy"))
    host.do("remove_person", person=pupil.id)
    own.until(lambda: own.state["room"]["called_back"])
