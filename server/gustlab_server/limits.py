"""The server's fixed limits. Those that an administrator may change are in `settings`."""

from typing import NamedTuple

from gustlab.limits import MAX_SCENE_BYTES


class Rate(NamedTuple):
    """A burst that may be spent at once, and how fast it comes back."""

    burst: float
    per_second: float


# Messages. Whoever may edit can send a whole scene, in a small envelope.
PUPIL_MESSAGE_BYTES = 16_384
EDITOR_MESSAGE_BYTES = MAX_SCENE_BYTES + 4096
REQUEST_BYTES = 65_536  # of a request that carries no scene
OVERSIZE_BYTES = 2**20  # a message this far over its limit is cut off, and not just refused
INTAKE_BYTES = 256 * 2**20  # of all large messages and uploads that are arriving
COMMANDS = Rate(300, 150)  # the burst covers what a phone queues up in a Wi-Fi drop-out
REFUSALS_BEFORE_CLOSING = Rate(200, 10)
# Milliseconds of the interpreter for the editing and measuring of a room's pupils, or of its hosts.
LAB_WORK = Rate(100, 200)
# Of the processor, for filling in the past of a graph that somebody other than a host asks for.
PUPIL_REPLAY_SECONDS = 0.3

WATCHES_PER_SOCKET = 12  # a page has at most nine
LOGGED_COLLISIONS = 5  # in one message: few enough to read while a pile settles

# Time, in seconds.
HELLO_TIMEOUT = 10.0
UPLOAD_TIMEOUT = 60.0
WIND_RENEWAL = 0.4
WIND_TIMEOUT = 1.5
SILENCE = 4.0
STALL_TIMEOUT = 30.0

# People.
HOSTS_PER_ROOM = 16
PUPILS_PER_ROOM = 300
DEVICES_PER_PERSONAL_ROOM = 4  # hosts included
SEATS_PER_ROOM = 400  # connected or not
SPARE_SOCKETS = 0.1  # of --max-clients, beyond it, for people who return to their seats
QUESTIONS_PER_ROOM = 2000  # ten in each of a year's 200 lessons
TABLES_PER_ROOM = 100
ROWS_PER_TABLE = 1000  # a whole school's points, or a data logger's run
ROWS_PER_ROOM = 10_000
COPIES_PER_SEAT = Rate(10, 0.1)

# Class experiments.
POINTS_PER_PUPIL = 20  # so that a class of 50 cannot fill a table
LONGEST_TRIAL = 300  # seconds of watching; the teacher can have a point's run repeated at once
PULLS_PER_TRIAL = 40
SETUP_BYTES_PER_ROOM = 2 * MAX_SCENE_BYTES  # each experiment keeps its set-up
ANSWER_LENGTH = 500  # characters: a few sentences, which still fit on a projector

# Desks.
THINGS_PER_DESK = 5000  # a new room for each of a teacher's 1,000 lessons a year, for five years
KEYS_PER_DESK = 256  # then the oldest goes; a browser that forgets its key weekly takes five years
NAME_LENGTH = 200  # that of a scene's title
# Of a room or an assignment that is imported. Its scenes may have 32 MB, a year's answers of a
# class 40 MB, and a year group's homework 60 MB.
THING_BYTES = 100 * 2**20
ADOPTIONS_PER_REQUEST = 20  # each may read a whole room
DESK_REQUESTS = Rate(3 * THINGS_PER_DESK, 50)  # a full desk is exported and emptied at once

# Assignments.
PUPILS_PER_ASSIGNMENT = 300  # a whole year group
PUPIL_NAME_LENGTH = 80
LIST_BYTES = 2**19  # of a pasted list, which may have a register's dozens of columns
WRITING_LENGTH = 4000  # characters: a typed page
DISPLACED_ANSWERS = 8  # of one step, from devices that wrote at the same time
ROWS_PER_WORK = 200
DEVICES_PER_WORK = 20  # then the oldest needs the code again
WORK_REQUESTS = Rate(300, 5)  # a page saves about once a second while its pupil types
WRONG_PERSONAL_CODES = Rate(10, 0.01)  # for each work

# What one pupil may add: enough to play with, too little to wreck a scene.
DEFAULT_QUOTA = 8
MAX_QUOTA = 100
PUPIL_SIZE = (0.1, 1.5)  # m, a diameter or a side
PUPIL_MASS = (0.2, 20.0)  # kg
PUPIL_SPEED = 20.0  # m/s
PUPIL_SPIN = 20.0  # rad/s

# For each network address. A school of 600 is one address, and may all mistype at once.
WRONG_CODES = Rate(1000, 2)
# Beyond that, its look-ups queue. A class makes about 100 to join, and a page waits 4 s for one.
LOOK_UPS_WHILE_GUESSING = Rate(1, 50)
LONGEST_LOOK_UP = 2.0  # s
WRONG_PASSPHRASES = Rate(100, 0.1)
# Beyond that, or beyond a work's wrong codes, tries queue. A proxy waits a minute for an answer.
GUESSES_IN_TURN = Rate(1, 1)
LONGEST_TURN = 45.0  # s
CREATIONS = Rate(3000, 2)  # each of classes, personal rooms, desks and uploads
BYTES_PER_CREATION = 100_000  # a larger upload counts as several creations
# For reading what a teacher imports. So the largest thing is paid off within LONGEST_TURN.
BYTES_PER_IMPORT = 2 * 2**20
