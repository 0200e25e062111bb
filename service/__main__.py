"""Where the `suchlike` command starts."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:  # Typer catches it only once the command has begun
        sys.exit(INTERRUPTED)


def _run() -> None:
    # What imports make lives until the end, so searching it for garbage only delays the answer.
    gc.disable()
    from suchlike.cli.main import main as run

    gc.freeze()
    gc.set_threshold(50_000)  # a long answer is a million objects, and none of them is garbage
    gc.enable()
    run()


if __name__ == "__main__":
    main()
