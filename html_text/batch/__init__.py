"""Many pages at once: inputs, worker processes and outputs.

The library's entries are in `many` and `many_async`, and the command's in `run` and `one_file`.

- In: `inputs` lists what the arguments hold, as `pages`. Those come from files, `warc`, `jsonl`
  or `fetch`, and `unpack` makes markup of their bytes.
- Through: a `pool` hands pages to each `worker`, whose `child` process runs the `conversion`.
- Out: for a folder, a `plan` gives `names` to the outputs, asks the `journal` which are finished,
  and hands the rest to `jobs`, here or on a `cluster`.
"""
