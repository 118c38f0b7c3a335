"""What a player saw of a hand is enough to make that player's view again."""

import attrs
from hypothesis import given
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import testing
from tests.helpers import examples


class NoSevenFromAClubHolder(gin.RuleSet):
    """A veto that depends on the mover's cards, which the other seat can't check."""

    def veto(self, view, action):
        is_seven = isinstance(action, gin.Discard) and action.card.rank == "7"
        return "keep it" if is_seven and "Ac" in view.hand else None


RULES = testing.rule_sets(max_turns=30) | testing.rule_sets(max_turns=60)


@examples(40)
@given(testing.states(RULES | RULES.map(NoSevenFromAClubHolder.based_on)), st.sampled_from([0, 1]))
def test_view_from_rebuilds_every_view_until_the_opponent_shows_cards(last, seat):
    deal = {"dealer": last.dealer, "scores": last.scores}
    if last.rules.limit_from == "second_pack":
        deal["limit_card"] = last.limit_card
    state, moves = gin.deal(last.rules, deck=last.deck, **deal), []
    dealt = state.hands[seat]
    for action in (*last.history, None):
        seen = gin.view_from(dealt, moves, upcard=last.upcard, rules=last.rules, seat=seat, **deal)
        assert seen == gin.view(state, seat)
        for one in seen, attrs.evolve(seen):  # The second works these out from its events.
            facts = one.just_taken, one.must_knock, one.turns
            assert facts == (state.just_taken, state.must_knock, state.turns)
        is_own, is_shown = (
            state.turn == seat,
            isinstance(action, gin.Knock | gin.BigGin | gin.Layoff),
        )
        if action is None or gin.apply(state, action).shown[1 - seat] or (is_shown and not is_own):
            break
        is_own_draw = is_own and action == gin.Draw("stock")
        moves.append(f"draw stock {state.stock[0]}" if is_own_draw else action)
        state = gin.apply(state, action)
