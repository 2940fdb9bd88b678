import Bayesicl.Lemmas.Episodes.Likelihood
import Bayesicl.Lemmas.Probability.Functional

/-!
# Episodes under any law of the inputs

How an inequality for each fixed context passes to the iterated expectation, and how inputs that
every task labels alike can stand in for one another.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {D : Functional K X} {m : Nat}

theorem isExpectation_example (hD : IsExpectation D) (hη : IsNoiseRate η) (w : Description N) :
    IsExpectation (expectExample h D η w) :=
  hD.bind fun _ => (isProbability_bernoulli hη.1 (by grind [IsNoiseRate])).isExpectation.map _

theorem isExpectation_context (hD : IsExpectation D) (hη : IsNoiseRate η) (w : Description N) :
    ∀ m, IsExpectation (expectContext h D η w m)
  | 0 => ⟨fun _ _ => rfl, fun _ _ => rfl, fun _ _ h => h _, rfl⟩
  | m + 1 => (isExpectation_context hD hη w m).bind fun _ => (isExpectation_example hD hη w).map _

/-! ## From each context to their expectation -/

section Compare
variable (hD : IsExpectation D) (prior : Dist K (Description N))
include hD

/-- The law of an input is the same for all tasks, so a weighted sum over them moves inside it. -/
theorem expectExample_le (weight : Description N → K) {f g : Description N → X × Bool → K}
    (hf : ∀ w, IsBounded (f w)) (hg : ∀ w, IsBounded (g w))
    (hle : ∀ x, 𝔼[w ← prior; weight w * 𝔼[flip ← bernoulli η; f w (x, h w x ^^ flip)]] ≤
      𝔼[w ← prior; weight w * 𝔼[flip ← bernoulli η; g w (x, h w x ^^ flip)]]) :
    𝔼[w ← prior; weight w * expectExample h D η w (f w)] ≤
      𝔼[w ← prior; weight w * expectExample h D η w (g w)] := by
  have bounded {f : Description N → X × Bool → K} (hf : ∀ w, IsBounded (f w)) (w) :
      IsBounded fun x => 𝔼[flip ← bernoulli η; f w (x, h w x ^^ flip)] :=
    .expect (fun _ => (hf w).comp _) _
  have hf' (w) := (bounded hf w).scale (weight w)
  have hg' (w) := (bounded hg w).scale (weight w)
  have := hD.mono (.expect hf' prior) (.expect hg' prior) hle
  rw [hD.expect_comm hf', hD.expect_comm hg'] at this
  simpa only [expectExample, hD.scale (bounded hf _), hD.scale (bounded hg _)] using this

/-- What holds for each context, with the tasks weighed by its likelihood, holds in expectation. -/
theorem expectContext_le (hη : IsNoiseRate η) {f g : Description N → Context X → K}
    (hf : ∀ w, IsBounded (f w)) (hg : ∀ w, IsBounded (g w))
    (hle : ∀ S, 𝔼[w ← prior; likelihood h η S w * f w S] ≤
      𝔼[w ← prior; likelihood h η S w * g w S]) :
    𝔼[w ← prior; expectContext h D η w m (f w)] ≤ 𝔼[w ← prior; expectContext h D η w m (g w)] := by
  induction m generalizing f g with
  | zero =>
    simpa only [expectContext, likelihood, product_nil, one_mul] using hle []
  | succ m ih =>
    have hnext (w) (S : Context X) :=
      (isExpectation_example (h := h) hD hη w).map fun last => S ++ [last]
    refine ih (fun w => IsExpectation.isBounded (hnext w) (hf w))
      (fun w => IsExpectation.isBounded (hnext w) (hg w)) fun S => ?_
    refine expectExample_le hD prior _ (fun w => (hf w).comp _) (fun w => (hg w).comp _) fun x => ?_
    have labels (f : Description N → Context X → K) (w) :
        likelihood h η S w * 𝔼[flip ← bernoulli η; f w (S ++ [(x, h w x ^^ flip)])] =
          likelihood h η (S ++ [(x, true)]) w * f w (S ++ [(x, true)]) +
            likelihood h η (S ++ [(x, false)]) w * f w (S ++ [(x, false)]) := by
      clear ih hle
      simp only [expect_bernoulli, likelihood_concat, labelProb]
      cases h w x <;> simp <;> grind
    rw [expect_congr (labels f), expect_congr (labels g), expect_add, expect_add]
    exact add_le_add (hle _) (hle _)

end Compare

/-! ## Stand-ins -/

/-- Among the inputs with any property, finitely many show every pattern of labels. -/
theorem exists_finitely_many_patterns (tasks : List (Description N)) (P : X → Prop) :
    ∃ l : List X, ∀ x, P x → ∃ r ∈ l, P r ∧ ∀ w ∈ tasks, h w r = h w x := by
  induction tasks generalizing P with
  | nil =>
    by_cases hsome : ∃ r, P r
    · obtain ⟨r, hr⟩ := hsome
      exact ⟨[r], fun _ _ => ⟨r, by simp [hr]⟩⟩
    · exact ⟨[], fun x hx => absurd ⟨x, hx⟩ hsome⟩
  | cons w tasks ih =>
    obtain ⟨ones, hones⟩ := ih fun x => P x ∧ h w x = true
    obtain ⟨zeros, hzeros⟩ := ih fun x => P x ∧ h w x = false
    refine ⟨ones ++ zeros, fun x hx => ?_⟩
    cases hlabel : h w x
    · exact (hzeros x ⟨hx, hlabel⟩).imp fun r hr => by simp_all
    · exact (hones x ⟨hx, hlabel⟩).imp fun r hr => by simp_all

/-- The same labels, on the stand-ins of the inputs. -/
def standIns (r : X → X) (S : Context X) : Context X := S.map fun ex => (r ex.1, ex.2)

variable {r : X → X} (hr : ∀ w x, h w (r x) = h w x)
include hr

theorem posteriorMean_standIns (S : Context X) (x : X) :
    posteriorMean h η (standIns r S) (r x) = posteriorMean h η S x := by
  have hweight : weight h η (standIns r S) = weight h η S := by
    funext w
    simp only [weight, errors, standIns, List.countP_map, Function.comp_def, hr]
  simp only [posteriorMean, posterior, hweight, hr]

/-- A function of the posterior mean and the target cannot tell an input from its stand-in. -/
theorem expectEpisode_standIns {finite : Dist K X}
    (hlaw : ∀ f, D (fun x => f (r x)) = expect finite f) (f : K → Bool → K) :
    expectEpisode h D η m (fun e => f (posteriorMean h η e.context e.query) e.target) =
      𝔼[e ← episode h (uniformPrior N) finite η m;
        f (posteriorMean h η e.context e.query) e.target] := by
  have hexample (w) (g : X × Bool → K) : expectExample h D η w (fun ex => g (r ex.1, ex.2)) =
      expect (drawExample h finite η w) g := by
    simp only [drawExample, expect_bind, expect_pure, ← hlaw, expectExample, hr]
  have hcontext (w) (g : Context X → K) : expectContext h D η w m (fun S => g (standIns r S)) =
      expect (independent (drawExample h finite η w) m) g := by
    induction m generalizing g with
    | zero => exact (expect_pure []).symm
    | succ m ih =>
      rw [expect_independent_succ, ← ih, expectContext]
      simp only [← hexample, standIns, List.map_append, List.map_singleton]
  simp only [expectEpisode, episode, expect_bind, expect_pure, ← hcontext, ← hexample,
    posteriorMean_standIns hr]

end Bayesicl
