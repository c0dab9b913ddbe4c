import json

from tests.support import shoes


def test_a_new_search_is_cached_and_is_tracked_only_on_request(tmp_path, monkeypatch):
    tracked = tmp_path / "shoes.json"
    tracked.write_text('{"earlier": "0 0"}')
    monkeypatch.setattr(shoes, "TRACKED", tracked)
    monkeypatch.setattr(shoes, "CACHE", tmp_path / "cache" / "shoes.json")

    secret = shoes.secret_dealing("A 5")
    assert tracked.read_text() == '{"earlier": "0 0"}'
    monkeypatch.delattr(shoes, "_search")
    assert shoes.secret_dealing("A 5") == secret

    shoes.track_cached_shoes()
    assert json.loads(tracked.read_text()).keys() == {"earlier", "A 5, 6 decks, by 0"}
    assert shoes.secret_dealing("A 5") == secret
