"""Each job beside its peer, in one run. `docs/performance.md` gives the methods and the figures."""
