from pathlib import Path

from scripts.public_surface import surface


def test_every_released_command_flag_route_setting_and_call_is_still_there():
    released = set(Path(__file__).with_name("released-surface.txt").read_text().splitlines())
    assert released
    assert sorted(released - surface()) == []
