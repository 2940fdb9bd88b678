"""A task: a local class, its noise rate and input law, a context and queries.

The file format is described in `docs/task-file.md`.
"""

from bayesicl.task.file import load_task, parse_task
from bayesicl.task.model import Input, Task

__all__ = ["Input", "Task", "load_task", "parse_task"]
