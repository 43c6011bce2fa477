from cocite_text.english.irregular import looks_past


def test_a_past_is_told_by_its_form():
    assert all(map(looks_past, ["bought", "slain", "founded", "went"]))
    assert not any(map(looks_past, ["buy", "cut", "need", "receives"]))
