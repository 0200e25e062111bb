"""A patch that both `git apply` and `patch -p1` take."""

import difflib
import os
import re
from collections.abc import Sequence

NO_LINE_END = b"\n\\ No newline at end of file\n"


def unified_diff(path: str, old: Sequence[bytes], new: Sequence[bytes]) -> bytes:
    """The diff of a file's lines, each of which keeps its own line end."""
    lines = difflib.diff_bytes(
        difflib.unified_diff, old, new, _file_name(f"a/{path}"), _file_name(f"b/{path}")
    )
    return b"".join(line if line.endswith(b"\n") else line + NO_LINE_END for line in lines)


def _file_name(path: str) -> bytes:
    r"""A path as Git writes it: a tab ends one with spaces, and odd characters are escaped.

    >>> _file_name("a/b.md"), _file_name("a/b c.md"), _file_name('a/"b.md')
    (b'a/b.md', b'a/b c.md\t', b'"a/\\042b.md"')
    """
    name = os.fsencode(path)
    escaped = re.sub(rb'[\x00-\x1f"\\]', lambda it: b"\\%03o" % it[0][0], name)
    if escaped != name:
        return b'"%b"' % escaped
    return name + b"\t" if b" " in name else name
