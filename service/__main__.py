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
    _import_driver_without_pandas()
    from suchlike.cli.main import main as run

    gc.freeze()
    gc.set_threshold(50_000)  # a long answer is a million objects, and none of them is garbage
    gc.enable()
    run()


def _import_driver_without_pandas() -> None:
    """Neo4j's driver imports pandas if it can, for values that no command sends. That is slow."""
    if "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]  # makes its import fail
        try:
            import neo4j  # noqa: F401
        finally:
            del sys.modules["pandas"]


if __name__ == "__main__":
    main()
