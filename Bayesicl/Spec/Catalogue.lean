/-!
# The form of the catalogue

The types of the lists in `Claims/Catalogue.lean` and `Claims/SideConditions.lean`. No claim
depends on them.
-/

namespace Bayesicl

/-- A result, or a group of supporting claims. -/
structure Topic where
  /-- Its label. -/
  id : String
  /-- The namespace of its claims, under `Bayesicl.Claims`. -/
  space : Lean.Name
  /-- Our name for it. -/
  title : String

/-- Something that is cited, by the appendix or by us. -/
structure Citation where
  /-- Its label. -/
  label : String
  /-- The definition or claim that states it, whose docstring must open with the label. -/
  name : Lean.Name
  /-- Where it is published, if the paper does not cite it itself. -/
  source : Option String := none

/-- Whose matter a side condition is. -/
inductive SideCondition.Kind where
  /-- The paper should change, for instance to this `wording`. -/
  | correction (wording : String)
  /-- The paper leaves it unsaid, and a reader would supply it. -/
  | convention
  /-- It comes from our formalisation, and asks nothing of the paper. -/
  | limit

/-- Something that steps need and the appendix does not say. -/
structure SideCondition where
  /-- Whose matter it is. -/
  kind : SideCondition.Kind
  /-- The ids of the steps that need it. -/
  steps : List String
  /-- The condition, in words. -/
  text : String
  /-- A claim that shows the need, or that supplies what is needed. A correction must have one. -/
  witness : Option Lean.Name := none

/-- All that decides a status or stands beside one, apart from the claims themselves. -/
structure Catalogue where
  /-- The appendix's results, each with the numbers of its steps. -/
  results : List (Topic × List String)
  /-- The results beyond the appendix. Each numbers its own steps, as in `beyond/bayes/1`. -/
  extras : List Topic
  /-- The groups of supporting claims. They have headlines, and no steps. -/
  groundwork : List Topic
  /-- The cited facts that a claim states outright. -/
  provedFacts : List Citation
  /-- The cited facts that claims take as hypotheses. A claim that assumes one is conditional. -/
  citedFacts : List Citation
  /-- The named conditions that describe the paper's setting. A claim may put these on its variables
  and still count as proved. One that assumes any other named condition is conditional. -/
  setting : List Lean.Name
  /-- What steps need and the appendix does not say. -/
  sideConditions : List SideCondition

end Bayesicl
