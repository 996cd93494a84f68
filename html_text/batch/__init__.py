"""Many pages at once: inputs, worker processes and outputs.

The library's entries are in `many` and `many_async`. The command's is `run`, which makes a `plan`
for its `inputs` and hands that to `jobs` or to the `cluster`. All convert pages in a `pool`.
"""
