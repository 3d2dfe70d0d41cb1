"""What every stage needs: threads, files, the cache, progress and errors."""
