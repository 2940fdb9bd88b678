"""Bayes's predictions for any class of tasks that can be listed.

The filter keeps a weight for each task, and updates all of them for each example. It serves
`FiniteClass`, pools, small families, and the suite's small or sparse tasks.

| Module | Holds |
|---|---|
| `weighting` | The numbers that weigh a task: the prior, the noise, and the chance of an input |
| `episode` | The filter on one episode |
| `lists` | Lists of tasks, and sources that have one |
| `kernels` | The compiled loops |
"""
