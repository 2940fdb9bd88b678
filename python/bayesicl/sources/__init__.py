"""What a learning problem is. `protocol.Source` says what each one must give.

| Module | Holds |
|---|---|
| `rules` | Sources that the engine solves: a uniform description, and a rule for each input |
| `families` | The built-in families, which are of that kind |
| `finite` | The user's own list of hypotheses, with any prior |
| `suite` | The published Boolean tasks |
| `problems` | One context with its queries, for the commands |
| `arrays` | The door for arrays, DataFrames and tensors |

The commands import the protocol, the families and the problems, so these load NumPy only on use.
"""
