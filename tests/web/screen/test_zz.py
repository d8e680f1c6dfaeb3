import math

from tests.web.screen.stage import box, disc


def test_shots(open_stage, devices):
    B=[disc(l,[2+i*1.5,8],mass_layout=l) for i,l in enumerate(["plate","hoop","sphere","shell"])]
    B+=[box("l",[2,5],fixed=True,motion={"velocity":[0,1]}),box("s",[6,5],fixed=True,motion={"velocity":[1,0],"schedule":{"frequency":1}}),disc("t",[10,6],radius=1,fixed=True,motion={"angular_velocity":1}),box("p",[13,6],fixed=True,motion={"angular_velocity":-1})]
    B+=[{"id":"loop","shape":"track","position":[5,.5],"points":[[-4,0],[0,0],[0,3],[0,0],[4,0]],"arcs":[0,math.pi,math.pi,0]}]
    s=open_stage(*B)
    s.click("Build","Curve")
    s.page.mouse.move(*s.pixel([10,3])); s.page.mouse.down()
    for i in range(25): s.page.mouse.move(*s.pixel([10+i*.2,2+math.cos(i*.35)]))
    s.page.mouse.up(); s.expect_count(10); s.click("Select"); s.tap([6,5]); s.click("Shaker"); s.click("Polygon"); s.tap([10,8]); s.tap([12,8.5]); s.tap([13,7.5]); s.page.screenshot(path="/tmp/tracks/desk.png")
    from tests.web.classes import link, wait_until_live
    p=devices.phone(link(s.server,s.room,"")); wait_until_live(p); p.wait_for_timeout(500); p.screenshot(path="/tmp/tracks/phone.png")
