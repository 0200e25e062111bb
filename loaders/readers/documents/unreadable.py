"""Why a converter skips a file."""

DAMAGED = "Damaged files were left out"
ENCRYPTED = "Files with a password were left out"
WITHOUT_TEXT = "Files with no text, such as scans, were left out"


class UnreadableError(Exception):
    """Its message is one of the above. The load goes on, and its summary names the file."""
