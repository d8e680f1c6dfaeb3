"""Scenes of other sizes than a classroom's."""

from tests.web.screen.stage import near


def test_new_bodies_fit_a_bench_and_its_scale_bar_is_in_centimetres(open_stage):
    stage = open_stage(size=[1.6, 0.9])
    assert "10 cm" in stage.texts()
    stage.click("Box")
    stage.tap([0.4, 0.4])
    pupil = stage.server.join(stage.room["code"], "phone")
    pupil.do("spawn", shape="disc")
    box, disc = sorted(stage.expect_count(2), key=lambda body: body["shape"])
    assert (box["size"], disc["radius"]) == (near([0.045, 0.045]), near(0.025))
