import Bayesicl.Claims.Algorithms
import Bayesicl.Claims.AnyDistribution
import Bayesicl.Claims.AnyPrior
import Bayesicl.Claims.AnySpeed
import Bayesicl.Claims.BayesRule
import Bayesicl.Claims.Bracket
import Bayesicl.Claims.Catalogue
import Bayesicl.Claims.Counting
import Bayesicl.Claims.DependentInputs
import Bayesicl.Claims.Enumeration
import Bayesicl.Claims.Facts
import Bayesicl.Claims.FromCount
import Bayesicl.Claims.LogLoss
import Bayesicl.Claims.LowerBound
import Bayesicl.Claims.NotEmpty
import Bayesicl.Claims.Rationals
import Bayesicl.Claims.Reals
import Bayesicl.Claims.Risk
import Bayesicl.Claims.Setting
import Bayesicl.Claims.SharperBayes
import Bayesicl.Claims.SharperGibbs
import Bayesicl.Claims.SideConditions
import Bayesicl.Claims.Steps.Algorithms
import Bayesicl.Claims.Steps.BayesRule
import Bayesicl.Claims.Steps.Facts
import Bayesicl.Claims.Steps.FromCount
import Bayesicl.Claims.Steps.Risk
import Bayesicl.Claims.TightConstant
import Bayesicl.Claims.TightHalving

/-! # All claims as one -/

namespace Bayesicl.Claims

/-- Every proposition of `Claims/` holds. The build fails if one is left out here. -/
def Everything : Prop :=
  (open BayesRule in BayesIsOptimal ∧ BayesRiskFormula ∧ Step1 ∧ Step2 ∧ Step3) ∧
  (open Algorithms in NoiselessAlgorithms ∧ NoisyAlgorithms ∧ NoisyExponentBound ∧ AllAlgorithms ∧
    NoisyAlgorithmsFromProfileAlone ∧ AlgorithmsFromCountingTheorem ∧
    Step1 ∧ Step2 ∧ Step2_1 ∧ Step2_2 ∧ Step2_3 ∧ Step2_4 ∧
    Step2_5 ∧ Step3 ∧ Step3_1 ∧ Step3_2 ∧ Step3_3 ∧ Step3_4 ∧ Step3_5 ∧ Step3_6 ∧ Step3_7 ∧ Step4) ∧
  (open FromCount in PosteriorMeanFromAnyCounter ∧ Step1 ∧ Step2) ∧
  (open Risk in BayesRiskDoesNotIncrease ∧ BayesRiskBound ∧ GibbsRiskBound ∧ HalvingBound ∧ Step1 ∧
    Step2 ∧ Step2_1 ∧ Step2_2 ∧ Step2_3 ∧ Step2_4 ∧ Step3 ∧ Step3_1 ∧ Step3_2 ∧ Step3_3 ∧ Step4 ∧
    Step4_1 ∧ Step4_2 ∧ Step4_3 ∧ Step4_4 ∧ Step4_5 ∧ Step4_6 ∧ Step5 ∧ Step6 ∧ Step7) ∧
  (open SharperBayes in SharperCumulativeBound ∧ SharperBayesRiskBound ∧ Step1 ∧ Step2 ∧ Step3 ∧
    Step4 ∧ Step5 ∧ Result) ∧
  (open SharperGibbs in GibbsRiskDoesNotIncrease ∧ SharperGibbsRiskBound ∧ NoiselessGibbsRiskBound ∧
    Step1 ∧ Step2 ∧ Step3 ∧ Step4 ∧ Step5 ∧ Step6 ∧ Result) ∧
  (open DependentInputs in Step1 ∧ Step2 ∧ Step3 ∧ Result) ∧
  (open AnyPrior in PriorPosteriorIsConditionalLaw ∧ PriorBayesIsOptimal ∧ PriorBayesRiskBound ∧
    PriorGibbsRiskBound ∧ Step1 ∧ Result) ∧
  (open LogLoss in Step1 ∧ Step2 ∧ Step3 ∧ Step4 ∧ Step5 ∧ Step6 ∧ Result) ∧
  (open Bracket in Step1 ∧ Step2 ∧ Step3 ∧ Step4 ∧ Step5 ∧ Step6 ∧ Step7 ∧ Step8 ∧ Step9 ∧ Result) ∧
  (open AnyDistribution in Step1 ∧ Step2 ∧ Step3 ∧ Step4 ∧ Step5 ∧ Step6 ∧ Result) ∧
  (open LowerBound in Step1 ∧ Step2 ∧ Step3 ∧ Step4 ∧ Step5 ∧ Result) ∧
  (open TightConstant in DictatorBayesRisk ∧ NoConstantBelowHalfWorks ∧ Step1 ∧ Step2 ∧ Step3 ∧
    Step4 ∧ Step5 ∧ Result) ∧
  (open TightHalving in HalvingBoundIsAttained ∧ Step1 ∧ Result) ∧
  (open VersionSpaces in Step1 ∧ Step2 ∧ Step3 ∧ Step4 ∧ Result) ∧
  (open FixedWidth in Step1 ∧ Step2 ∧ Step3 ∧ Result) ∧
  (open Mechanism in Step1 ∧ Result) ∧
  (open AnySpeed in AnyCounterGivesBayes ∧ AnySamplerGivesGibbs ∧ AnyProfilerGivesBayes ∧
    AnyLevelSamplerGivesGibbs) ∧
  (open Reals in RealsExist ∧ TwoLawsDetermineLn) ∧
  (open NotEmpty in RootsAndPowersExist ∧ EntropyBelowOne ∧ EpisodeIsProbability ∧
    HypothesesAreSatisfiable ∧ QueryIsEvidence ∧ GeometricLawExists ∧
    ConditionsOnLearningCanHold ∧ ConditionsOnChainsCanHold ∧ ConditionsOnAlgorithmsCanHold) ∧
  (open Witnesses in ApproximateGibbsNeedsLogBits ∧ ExponentBoundFailsAtLocalityZero ∧
    ConditioningNeedsPositiveProbability ∧ ContradictoryContextHasNoPosterior ∧
    NoBoundedFairBitsGiveGibbs ∧ TargetProbNeedsPositiveProbability ∧ EntropyOfZeroIsZero) ∧
  (open Counting in PosteriorMeanInIntegers ∧ VersionSpaceIsCnf ∧ UniformVersionSpaceIsPosterior ∧
    LevelThenMemberIsPosterior ∧ FairBitsDrawNoiselessPosterior ∧ FairBitsDrawNoisyPosterior ∧
    OneDrawIsGibbs) ∧
  (open Enumeration in CountersAndSamplersExist) ∧
  (open Rationals in ComputedPredictionsAreReal ∧ ComputedRisksAreReal ∧ ComputedForecastsAreReal)

end Bayesicl.Claims
