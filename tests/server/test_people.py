"""Seats, control, teams and private copies."""

import pytest

from gustlab_server.errors import Refusal
from gustlab_server.limits import DEVICES_PER_PERSONAL_ROOM, HOSTS_PER_ROOM, SEATS_PER_ROOM
from gustlab_server.room import teams
from gustlab_server.room.people import Roster
from tests.support.scenes import by_id


def listed(host, client):
    return next((p for p in host.state["people"]["people"] if p["id"] == client.id), {})


def test_a_seat_is_taken_over_while_its_old_socket_is_open(server, room, host, pupil):
    pupil.do("spawn", shape="disc")
    again = server.join(room["code"].lower(), "phone", seat=pupil.seat)
    assert pupil.closed() == 4001
    for field in ("id", "name", "color"):
        assert again.welcome["you"][field] == pupil.welcome["you"][field]
    assert again.state["you"]["bodies"] == 1
    host.frame()
    assert listed(host, again)["online"]
    again.close()
    host.until(lambda: not listed(host, again)["online"])


def test_a_made_up_seat_token_is_not_adopted(server, room):
    assert server.join(room["code"], seat="mine").seat != "mine"


def test_a_locked_room_lets_only_seats_and_hosts_in(server, room, host, pupil):
    host.do("rules", locked=True)
    assert server.connect(room["code"]).hello().closed() == 4005
    assert server.join(room["code"], seat=pupil.seat).id == pupil.id
    assert server.host(room).state["you"]["host"]


def test_a_removed_pupil_stays_out_until_let_back(server, room, host, pupil):
    body = pupil.do("spawn", shape="disc")["id"]
    host.do("remove_person", person=pupil.id)
    assert pupil.closed() == 4003
    assert pupil.state["error"]["code"] == "removed"
    assert body not in by_id(server.scene(room["code"]))
    assert server.connect(room["code"]).hello(seat=pupil.seat).closed() == 4003
    host.do("readmit", person=pupil.id)
    assert server.join(room["code"], seat=pupil.seat).id == pupil.id
    assert host.refused("remove_person", person=host.id) == "invalid"


def test_moving_control_ends_the_old_key(server, room, host, pupil):
    host.do("make_host", person=pupil.id)
    new_key = pupil.wait("host_key")["host_key"]
    pupil.do("pause", paused=True)
    assert host.refused("pause", paused=False) == "forbidden"
    assert not server.host(room).state["you"]["host"]
    assert server.join(room["code"], host_key=new_key).state["you"]["host"]
    assert "host_key" not in host.state


def test_control_can_be_shared(server, room, host, pupil):
    host.do("make_host", person=pupil.id, keep=True)
    pupil.until(lambda: pupil.state["you"]["host"] and "people" in pupil.state)
    host.do("pause", paused=True)
    assert server.host(room).state["you"]["host"]


def test_sharing_control_does_not_get_round_the_limits_on_people():
    roster = Roster()
    people = [roster.add(f"token {n}") for n in range(SEATS_PER_ROOM)]
    for person in people:
        person.online = True
    for person in people[:HOSTS_PER_ROOM]:
        roster.make_host(person, keep=True)
    with pytest.raises(Refusal, match="hosts"):
        roster.make_host(people[-1], keep=True)
    with pytest.raises(Refusal, match="full"):
        roster.add("one more")
    roster.make_host(people[-1], keep=False)
    assert [person for person in people if person.host] == [people[-1]]


def test_secrets_reach_nobody_else_and_are_neither_logged_nor_stored(server, room, host, pupil):
    screen = server.join(room["code"])
    public = str([screen.state, room["join_url"], server.scene(room["code"]), server.output()])
    stored = b"".join(path.read_bytes() for path in server.data.iterdir() if path.is_file())
    for secret in (room["host_key"], host.seat, pupil.seat):
        assert secret not in public
        assert secret.encode() not in stored
    assert room["code"] not in server.output()


def test_a_full_roster_has_distinct_names_and_gives_up_its_oldest_empty_seat():
    roster = Roster()
    people = [roster.add(f"token {n}") for n in range(SEATS_PER_ROOM)]
    assert len({p.name for p in people}) == len({p.color for p in people}) == SEATS_PER_ROOM
    people[0].online = people[1].removed = people[2].host = True
    roster.add("one more")
    assert [p.id for p in people if p.id not in roster.people] == [people[3].id]


def test_teams_are_even_and_blow_only_their_own_way(server):
    room = server.create_room(preset="tug-of-war")
    host = server.host(room)
    pupils = [server.join(room["code"], "phone") for _ in range(5)]
    host.until(lambda: [team["members"] for team in host.state["room"]["teams"]] == [3, 2])
    directions = [team["direction"] for team in host.state["room"]["teams"]]

    def all_blow(frame):
        for pupil in pupils[:4]:
            pupil.send("wind", x=0.6 * directions[pupil.state["you"]["team"]], y=0.8)
        pupils[4].send("wind", x=-directions[0], y=0)
        return len(frame["winds"]) == 5

    frame = host.frame(all_blow)
    assert frame["teams"] == [[pytest.approx(1.2 * sign), 0] for sign in directions]
    assert frame["wind"] == [0, 0]
    host.do("open_lesson", name="pendulum")
    pupils[0].until(lambda: pupils[0].state["you"]["team"] is None)


def test_only_a_lasting_absence_moves_a_pupil_and_they_go_back_afterwards():
    roster, dealer = Roster(), teams.Dealer()
    people = [roster.add(str(n)) for n in range(6)]

    def teams_at(now, present):
        for person in people:
            person.online = person in present
        dealer.balance(people, enabled=True, now=now)
        return [person.team for person in people]

    dealt = teams_at(0, people)
    by_team = sorted(people, key=lambda person: person.team)
    for count in range(7):  # an hour's outage, after which one team happens to come back first
        assert teams_at(3600 + count, by_team[:count]) == dealt
    assert teams_at(4000, by_team[2:]) == dealt
    teams_at(4000 + teams.UNEVEN_SECONDS, by_team[2:])
    assert sorted(person.team for person in by_team[2:]) == [0, 0, 1, 1]
    assert teams_at(5000, people) == dealt


def test_a_private_copy_has_every_tool_and_can_be_called_back(server, room, host, pupil):
    copy = pupil.do("copy")
    pupil.close()
    own = server.host(copy)
    assert own.bodies.keys() == {"light", "heavy"}
    own.do("edit", edits=[{"op": "remove_body", "id": "light"}])
    assert "light" in by_id(server.scene(room["code"]))
    assert own.refused("copy") == "forbidden"
    host.until(lambda: listed(host, pupil)["away"])
    assert (own.state["room"]["parent"], own.state["room"]["called_back"]) == (room["code"], False)

    host.do("call_back")
    own.until(lambda: own.state["room"]["called_back"])
    back = server.join(room["code"], "phone", seat=pupil.seat)
    assert back.refused("copy") == "forbidden"
    host.do("rules", allow={"copy": True})
    assert not server.host(back.do("copy")).state["room"]["called_back"]


def test_a_copy_made_after_the_run_resets_to_the_start_of_the_class(server, space):
    room = server.create_room(scene=space | {"gravity": [0, -10], "paused": True})
    server.host(room).do("step", steps=60)
    copy = server.join(room["code"], "phone").do("copy")
    own = server.host(copy)
    own.until(lambda: own.state.get("frame", {}).get("tick") == 60)
    assert by_id(server.scene(copy["code"]))["light"]["position"] == pytest.approx([20, 25])
    own.do("reset")
    assert by_id(server.scene(copy["code"]))["light"]["position"] == [20, 30]


def test_each_copy_has_the_scene_as_it_was_asked_for_and_keeps_its_changes_to_itself(server, space):
    room = server.create_room(scene=space | {"paused": True})
    host, pupil = server.host(room), server.join(room["code"], "phone")
    first, second = (server.host(pupil.do("copy")) for _ in range(2))

    first.do("edit", edits=[{"op": "update_body", "id": "light", "fields": {"mass": 7}}])
    first.do("step", steps=5)
    host.do("edit", edits=[{"op": "update_body", "id": "light", "fields": {"mass": 9}}])
    third = server.host(pupil.do("copy"))
    second.do("reset")

    for copy, mass, tick in [(first, 7, 5), (second, 10, 0), (third, 9, 0)]:
        assert (copy.frame()["tick"], copy.bodies["light"]["mass"]) == (tick, mass)


@pytest.mark.parametrize("hosts", [1, 2, DEVICES_PER_PERSONAL_ROOM])
def test_a_shared_key_seats_no_more_in_a_personal_room(server, pupil, hosts):
    copy = pupil.do("copy")
    seated = [server.host(copy) for _ in range(hosts)]
    for _ in range(DEVICES_PER_PERSONAL_ROOM - hosts):
        seated[0].do("make_host", person=server.join(copy["code"]).id, keep=True)
    assert server.connect(copy["code"]).hello(host_key=copy["host_key"]).closed() == 4009
    assert server.connect(copy["code"]).hello().closed() == 4009
    assert server.join(copy["code"], seat=seated[0].seat).state["you"]["host"]


def test_a_pupil_who_is_away_can_answer_but_is_in_no_team(server, room, host, pupil):
    host.do("rules", teams=True)
    away = server.join(room["code"], "phone", seat=pupil.seat, away=True)
    host.until(lambda: listed(host, away).get("away"))
    assert host.state["room"]["pupils"] == 1
    assert [team["members"] for team in host.state["room"]["teams"]] == [0, 0]
    assert host.refused("make_host", person=away.id) == "invalid"
    host.do("ask", text="How far?")
    away.do("answer", question=1, value=3)
