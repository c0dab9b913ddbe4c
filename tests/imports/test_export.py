from hypothesis import given
from hypothesis import strategies as st

from bot.game.chips import MAX_WALLET
from bot.imports import Balances, write_csv
from tests.imports.support import ANN, KEN, read

ANY_ID = st.integers(10**16, 2**63 - 1)
ID_ENDING_IN_ZEROS = ANY_ID.map(lambda user: user - user % 10_000)


def test_the_export_is_plain_csv_in_chips():
    lines = write_csv(iter([(ANN, 12_500_00), (KEN, 7_50)]))
    assert list(lines) == ["user_id,balance\n", f"{ANN},12500\n", f"{KEN},7.5\n"]


@given(st.dictionaries(ANY_ID | ID_ENDING_IN_ZEROS, st.integers(0, MAX_WALLET), min_size=1))
def test_an_export_reads_back_exactly(wallets):
    assert read("".join(write_csv(wallets.items()))) == Balances("csv", wallets, [], [], [])
