import Bayesicl.Foundation.Lemmas.Expectation
import Bayesicl.Ledger.Attribute
import Bayesicl.Spec.Locality
import Bayesicl.Spec.Online
