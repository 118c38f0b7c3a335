import runpy

import ginrummy as gin
from examples import write_a_bot
from ginrummy import testing


def test_the_bot_is_legal():
    testing.check_bot(write_a_bot.patient_bot)
    testing.check_bot(write_a_bot.patient_bot, gin.RuleSet(rediscard="association"))


def test_in_a_game_it_knocks_only_with_gin_or_when_the_stock_is_low():
    game = write_a_bot.play_game([write_a_bot.patient_bot] * 2, seed=1)
    knocks = [hand for hand in game.hands if hand.result.knocker is not None]
    assert game.is_over
    assert knocks
    assert all(hand.result.outcome == "gin" or len(hand.state.stock) <= 6 for hand in knocks)


def test_it_prints_a_duel_that_the_bot_wins(capsys):
    runpy.run_path(write_a_bot.__file__, run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.startswith("patient_bot won ")
    assert float(printed.split("interval ")[1].split("%")[0]) > 50
