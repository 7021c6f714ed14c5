from collections.abc import Callable

import pytest
from fogline import Engine, EngineError, EngineTerminatedError


def test_two_players_and_a_watcher_hear_of_each_other(serve: Callable) -> None:
    address, _ = serve()
    with Engine.connect(address) as ann, Engine.connect(address) as bo:
        table = ann.host("seabattle", name='Ann "A" #1', clock="300+5")
        assert table.token and table.token not in repr(table)
        seat = bo.join(table.table, name="Bö")
        assert (seat.seat, seat.name1) == (2, 'Ann "A" #1')
        assert ann.ready().state == "setup"
        assert len(bo.ready().clock) == 2
        played = ann.move("E5")
        joined = ann.event()  # It came before two replies.
        assert (joined.type, joined.name) == ("joined", "Bö")
        while (heard := bo.event()).type != "move":
            pass
        assert (heard.move, heard.result, heard.turn) == ("E5", played.result, 2)
        with pytest.raises(EngineError, match=r"^hidden: "):
            bo.view(seat=1)

        ann.leave()
        assert ann.watch(table.table).seat is None
        with pytest.raises(TimeoutError):
            ann.event(timeout=0)  # Those for the seat have gone with it.
        with Engine.connect(address) as ann_again:
            assert ann_again.rejoin(table.token).ply == 1


def test_waiting_ends_when_the_server_has_gone(serve: Callable) -> None:
    address, server = serve("--max-think=1h")
    with Engine.connect(address) as analyst, Engine.connect(address) as player:
        analyst.new("stratego", variant="classic", seed=1)
        assert next(analyst.analyze()).move
        player.host("seabattle")
        server.kill()
        for wait in analyst.wait, player.event:
            with pytest.raises(EngineTerminatedError, match="closed the connection"):
                wait()


def test_a_full_server_is_busy(serve: Callable) -> None:
    address, _ = serve("--max-connections=1")
    with Engine.connect(address), pytest.raises(EngineError, match=r"^busy: "):
        Engine.connect(address)


@pytest.mark.parametrize("address", ["", "localhost:port", "localhost:70000", "http://localhost"])
def test_a_bad_address_is_named(address: str) -> None:
    with pytest.raises(ValueError, match=f"HOST:PORT.*{address}"):
        Engine.connect(address)


def test_a_table_ends_by_agreement_is_played_again_and_is_cancelled(serve: Callable) -> None:
    address, _ = serve()
    with Engine.connect(address) as ann, Engine.connect(address) as bo:
        bo.join(ann.host("seabattle").table)
        ann.ready()
        bo.ready()
        assert not ann.draw().over
        with pytest.raises(EngineError, match=r"^denied: "):
            bo.claim()
        assert bo.draw().reason == "agreed"
        assert ann.rematch() is None
        tables = [bo.rematch(), ann.rematch()]
        assert [(it.table, it.seat) for it in tables] == [("t2", 2), ("t2", 1)]
        bo.cancel()
        assert ann.event().type == "cancel"
        with pytest.raises(EngineError, match=r"^not-found: "):
            bo.rejoin(tables[0].token)
