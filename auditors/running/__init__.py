"""Work over many calls: in a process pool, on a Dask cluster, or in the background."""
