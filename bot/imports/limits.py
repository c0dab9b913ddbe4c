"""What bounds the time and memory that one file can cost. docs/importing.md states them all."""

MEBIBYTE = 2**20

MAX_MEMBERS = 200_000
MAX_TABLES = 1000

# NadekoBot's database holds much besides balances, and costs little for what is not read.
MAX_FILE_BYTES = 100 * MEBIBYTE
MAX_DATABASE_SECONDS = 20

# Text is searched and parsed whole, in calls that keep the GIL from the event loop.
MAX_TEXT_BYTES = 32 * MEBIBYTE
MAX_JSON_DEPTH = 16
MAX_JSON_VALUES = 1_250_000  # UnbelievaBoat spends six on each member.
MAX_LINES = 1_100_000  # A spreadsheet may save all of its 1,048,576 rows, empty or not.
MAX_LINE_CHARS = 50_000
