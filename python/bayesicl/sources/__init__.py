"""What a learning problem is. `protocol.Source` says what each one must give.

| Module | Holds |
|---|---|
| `rules` | Sources that the engine solves: a uniform description, and a rule for each input |
| `families` | The built-in families, which are of that kind |
| `problems` | One context with its queries, for the commands |
| `filter` | Bayes's predictions for any class of tasks that can be listed |
| `finite` | The user's own list of hypotheses, with any prior |
| `suite` | The published Boolean tasks |
| `pools` | Finitely many tasks, drawn from a family or from the suite |
| `arrays`, `bitsets`, `rounding` | Reading a user's arrays; sets as bits; the promises on floats |
| `costs` | The timing constants |

The commands import the protocol, the families and the problems, so those import NumPy late.
"""
