import Bayesicl.Foundation.Lemmas.Conditioning
import Bayesicl.Foundation.Lemmas.Entropy
import Bayesicl.Theory.Posterior
import Bayesicl.Foundation.Lemmas.Expectation
import Bayesicl.Ledger.Attribute
import Bayesicl.Spec.Locality
import Bayesicl.Spec.Online
