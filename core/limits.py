"""The stated limits. `docs/limits.md` lists each one."""

EXAMPLES = 1_000
CANDIDATES = 100_000
RESULTS = 10_000
BATCH_QUESTIONS = 100
BATCH_SECONDS = 10
BATCH_ANSWER_BYTES = 64 * 2**20
REQUEST_BYTES = 8 * 2**20
URL_BYTES = 128 * 2**10
QUERY_SECONDS = 30
WRITE_SECONDS = 120
TEXT_CHARACTERS = 100_000  # a text that is given in a question
REASONS = 1_000
STEPS = 10
PATHS = 50
PATH_SECONDS = 10
EDITS = 20_000
EDIT_SECONDS = 30  # of waiting for a load

# A key can be a few times as long as its name in UTF-8, and Neo4j indexes about 8 kB.
NAME_CHARACTERS = 1_000
LABEL_CHARACTERS = 255  # the name of a graph or a source
LINE_CHARACTERS = 32 * 2**20
CELL_CHARACTERS = 2**20  # a quoted cell that spans lines
TABLE_COLUMNS = 2_000
WORKBOOK_CELLS = 25_000_000  # counted up to the furthest cell of each sheet
PAGE_CHARACTERS = 16 * 2**20
CHECKED_FILES = 20_000  # of a corpus, up to which answers say that its files have changed
MEANING_CHARACTERS = 5_000_000  # of text, up to which a load may use meaning unasked
VECTOR_NUMBERS = 16_384
MARKUP_NESTING = 100
TERMS = 200_000  # of one corpus, beside the long forms of its abbreviations

# A compressed file may expand this many times, or to the allowance if that is more.
EXPANSION_RATIO = 200
EXPANSION_ALLOWANCE_BYTES = 256 * 2**20
