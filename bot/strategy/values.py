"""What standing, hitting and doubling are worth, for every hand of a tree at once."""

from dataclasses import dataclass

from bot.game.hand import Action
from bot.strategy.arrays import Flags, Floats, Ints, np
from bot.strategy.dealer import Dealer
from bot.strategy.tree import BUSTED, Tree


@dataclass(frozen=True, slots=True)
class Plan:
    """Play that is settled beforehand, by hand of a tree."""

    hits: Flags
    ends: Flags
    """Where the play can stop. The dealer, who is most of the work, is played only for these."""


@dataclass(frozen=True, slots=True)
class Values:
    tree: Tree
    next_card: Floats
    stand: Floats
    hit: Floats

    def of(self, hand: int, action: Action) -> float:
        match action:
            case Action.STAND:
                return float(self.stand[hand])
            case Action.HIT:
                return float(self.hit[hand])
            case Action.DOUBLE:
                return 2 * float(self.next_card[hand] @ self.stand[self.tree.after[hand]])
            case _:
                assert action is Action.SURRENDER
                return -0.5


def solve(dealer: Dealer, tree: Tree, unseen: Ints, plan: Plan | None = None) -> Values:
    """The values if every later choice follows `plan`, or without one, is the best."""
    shoes = unseen - tree.drawn
    next_card = dealer.next_card(shoes)
    ends = plan.ends if plan else slice(None)
    stand = np.full(len(shoes) + 1, -1.0)
    stand[:BUSTED][ends] = dealer.against(tree.points[ends], shoes[ends])

    hit, played = np.empty(len(shoes)), stand.copy()
    for level in reversed(tree.levels):
        hit[level] = np.vecdot(next_card[level], played[tree.after[level]])
        hits = plan.hits[level] if plan else hit[level] > stand[level]
        np.copyto(played[level], hit[level], where=hits)
    return Values(tree, next_card, stand, hit)
