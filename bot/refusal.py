"""The one way to say no to a member."""


class Refusal(Exception):
    """A request that is turned down and changes nothing.

    It carries facts, not sentences: `reason` names an entry of the catalogs' `[refusal]` table,
    which is worded later in the member's language. A test keeps the two in step.
    """

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
