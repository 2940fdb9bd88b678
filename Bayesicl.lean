import Bayesicl.Certificate.Sound
import Bayesicl.Oracle.Enclosure.PriorSound
import Bayesicl.Oracle.TransferDraws
import Bayesicl.Theorems
import Bayesicl.Witnesses.Algorithms
import Bayesicl.Witnesses.Conditioning

/-!
# bayesicl

A sceptic reads `Spec` and `Claims`, and nothing else. Each folder imports only from those above it.

| Folder | Holds |
|---|---|
| `Spec` | Every definition that a claim rests on, without proofs |
| `Claims` | What is claimed, as named propositions, without proofs |
| `Ledger` | The tags, the audit and the export |
| `Lemmas` | What the proofs share, and the construction of the reals |
| `Steps` | One theorem for each step of the appendix |
| `Sharper` | Results beyond the appendix |
| `Facts` | The facts that the appendix cites, derived |
| `Witnesses` | The side conditions, and instances that show them to be needed |
| `Theorems.lean` | The headline claims proved, and the one theorem that collects all claims |
| `Certificate` | An evaluation of the posterior that suits the kernel |
| `Oracle` | The executable that Python is compared with |
-/
