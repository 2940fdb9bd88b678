import Bayesicl.Beyond.AlgorithmWitnesses
import Bayesicl.Beyond.Conditioning
import Bayesicl.Beyond.Values
import Bayesicl.Certificate.Sound
import Bayesicl.Theorems
import Bayesicl.Theory.TransferDraws

/-!
# bayesicl

Start with `Bayesicl/Theorems.lean`, which states the results, and with `Bayesicl/Spec/`, which
defines their terms.

| Folder | Holds |
|---|---|
| `Foundation` | Ordered fields, distributions, the reals and ln; nothing about learning |
| `Spec` | The paper's definitions, without proofs |
| `Programs` | The costed language, the algorithms written in it and the cited facts, without proofs |
| `Proofs` | One theorem for each step of the appendix |
| `Theory` | The lemmas that the steps share |
| `Beyond` | Sharper bounds, and witnesses for the side conditions |
| `Certificate` | An evaluation of the posterior that suits the kernel |
| `Ledger` | The tags, the audit and the export |
| `Oracle` | The executable that Python is compared with |
-/
