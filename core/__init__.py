"""What every layer uses: errors, limits, progress, names, English and tables on disk."""
