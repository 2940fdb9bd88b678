import Bayesicl.Claims.Steps.Facts
import Bayesicl.Facts.Programs.Counter
import Bayesicl.Lemmas.Programs.Circuit

/-!
# The profile from a counter of version spaces

After $k$ columns the outputs hold the lowest $k$ bits of $e_S(w)$, and the ones in the open column
are the rest of it. The columns halve, so there are at most $7m$ gates.
-/

namespace Bayesicl.Programs
open Program Notation
open Encoded hiding label errors level Rule

variable {κ N t : Nat} {S : List (Encoded.Rule × Bool)}

/-! ## One column -/

private def adders (first n : Nat) (table : List Bool) : List Encoded.Rule :=
  (List.range ((n + 1) / 2)).map fun i =>
    ([first + 2 * i, first + 2 * i + 1, first + n + 1 + i], table)

private def column (first n : Nat) : List Encoded.Rule :=
  [([], [false]), ([], [false])] ++
    adders first n [false, true, true, false, true, false, false, true] ++
    adders first n [false, false, false, true, false, true, true, true]

private theorem length_column (first n : Nat) :
    (column first n).length = 2 + 2 * ((n + 1) / 2) := by
  simp [column, adders]; omega

private theorem value_addColumn (G : List Encoded.Rule) (outputs : List Nat) (first n : Nat) :
    addColumn.value (G, outputs, first, List.range n) =
      let q := (n + 1) / 2
      (G ++ column first n, outputs ++ [first + n + 1 + q],
        first + n + 1 + q + 1, List.range q) := by
  have half : lowerHalf.value (List.range n) = List.range ((n + 1) / 2) := by
    show select (List.range n) (fun i => Nat.ble (2 * i + 1) (List.range n).length) id = _
    rw [select_eq, List.map_id, List.length_range]
    exact filter_range (by omega) fun i _ => by rw [Nat.ble_eq]; omega
  unfold_routine addColumn
  rw [half]
  unfold_routine columnGates
  simp only [List.length_range, List.map_map]
  rfl

private theorem isLocal_column (first n : Nat) :
    Gates (IsLocal (κ + 3)) (first + n) (column first n) := by
  simp only [column, gates_append, gates_cons]
  simp only [gates_iff]
  simp [adders, IsLocal]
  constructor <;> intros <;> omega

/-- The ones in a column are its last sum, and twice the ones among its carries. -/
private theorem ones_column {w first n : Nat} (h : Gates (Holds w) (first + n) (column first n)) :
    ones w first n = (w.testBit (first + n + 1 + (n + 1) / 2)).toNat +
      2 * ones w (first + n + 1 + (n + 1) / 2 + 1) ((n + 1) / 2) := by
  simp only [column, gates_append, gates_cons] at h
  simp only [gates_iff, adders, List.length_map, List.length_range, List.length_append,
    List.length_cons, List.length_nil, List.getElem_map, List.getElem_range] at h
  obtain ⟨⟨⟨(pad : _ = false), (start : _ = false), -⟩, sums⟩, carries⟩ := h
  have chain i (hi : i ≤ (n + 1) / 2) : ones w first (2 * i) =
      (w.testBit (first + n + 1 + i)).toNat + 2 * ones w (first + n + 1 + (n + 1) / 2 + 1) i := by
    induction i with
    | zero => rw [Nat.add_zero, start]; rfl
    | succ i ih =>
      have adder : ∀ a b c : Bool, a.toNat + b.toNat + c.toNat =
          ([false, true, true, false, true, false, false, true].getD (ofBits [a, b, c])
            false).toNat +
          2 * ([false, false, false, true, false, true, true, true].getD (ofBits [a, b, c])
            false).toNat := by decide
      have adder := adder (w.testBit (first + 2 * i)) (w.testBit (first + 2 * i + 1))
        (w.testBit (first + n + 1 + i))
      have sum := sums i hi
      have carry := carries i hi
      simp only [Holds, Encoded.label, List.map_cons, List.map_nil] at sum carry
      rw [← sum, ← carry] at adder
      rw [Nat.mul_succ, ones_succ, ones_succ, ones_succ, ih (by omega), ← Nat.add_assoc first,
        show first + n + 1 + (i + 1) = first + n + (0 + 1 + 1) + i by omega,
        show first + n + 1 + (n + 1) / 2 + 1 + i =
          first + n + (0 + 1 + 1 + (n + 1) / 2) + i by omega]
      omega
  rw [← chain _ (Nat.le_refl _)]
  obtain even | odd : 2 * ((n + 1) / 2) = n ∨ 2 * ((n + 1) / 2) = n + 1 := by omega
  · rw [even]
  · rw [odd, ones_succ, pad]; rfl

/-! ## The circuit -/

/-- What holds after $k$ columns, when the open one is the last $n$ wires. -/
private structure Adding (κ N : Nat) (S : List (Encoded.Rule × Bool)) (k : Nat)
    (G : List Encoded.Rule) (outputs : List Nat) (first n : Nat) : Prop where
  last : first + n = N + G.length
  few : G.length + 2 * n ≤ 3 * S.length + 4 * k
  length : outputs.length = k
  wires : ∀ wire ∈ outputs, wire < N + G.length
  isLocal : Gates (IsLocal (κ + 3)) N G
  adds : ∀ w, Gates (Holds w) N G → outputs.map w.testBit = lowBits k (Encoded.errors S w) ∧
    ones w first n = Encoded.errors S w / 2 ^ k

private theorem adding_start (hS : ∀ ex ∈ S, IsLocal κ N ex.1) :
    Adding κ N S 0 (errorGates.value S) [] N S.length := by
  have gates : errorGates.value S = S.map fun ex => (ex.1.1, ex.1.2.map (· != ex.2)) :=
    List.map_congr_left fun (_, y) _ => congrArg _ (List.map_congr_left fun b _ => by
      cases b <;> cases y <;> rfl)
  rw [gates]
  refine ⟨by simp, by simp; omega, rfl, nofun, gates_iff.mpr fun i hi => ?_, fun w h => ⟨rfl, ?_⟩⟩
  · rw [List.length_map] at hi
    simpa [IsLocal] using
      (hS S[i] (List.getElem_mem _)).mono (Nat.le_add_right _ 3) (Nat.le_add_right _ i)
  · have bits : (List.range S.length).map (fun i => w.testBit (N + i)) =
        S.map fun ex => Encoded.label ex.1 w != ex.2 :=
      List.ext_getElem (by simp) fun i _ hi => by
        rw [List.length_map] at hi
        have holds := gates_iff.mp h i (by simpa)
        rw [List.getElem_map] at holds
        simpa [Holds, (hS S[i] (List.getElem_mem _)).label_map] using holds
    have := congrArg (List.countP id) bits
    rwa [List.countP_map, List.countP_map, ← Nat.div_one (List.countP _ S)] at this

private theorem Adding.next {k first n : Nat} {G : List Encoded.Rule} {outputs : List Nat}
    (h : Adding κ N S k G outputs first n) :
    Adding κ N S (k + 1) (G ++ column first n) (outputs ++ [first + n + 1 + (n + 1) / 2])
      (first + n + 1 + (n + 1) / 2 + 1) ((n + 1) / 2) := by
  obtain ⟨last, few, length, wires, isLocal, adds⟩ := h
  have := length_column first n
  have : (G ++ column first n).length = _ := List.length_append
  refine ⟨by omega, by omega, by simpa, ?_,
    gates_append.mpr ⟨isLocal, last ▸ isLocal_column first n⟩, fun w h => ?_⟩
  · exact List.forall_mem_append.mpr ⟨fun wire h => by have := wires wire h; omega,
      List.forall_mem_singleton.mpr (by omega)⟩
  obtain ⟨earlier, here⟩ := gates_append.mp h
  obtain ⟨bits, rest⟩ := adds w earlier
  have split := rest ▸ ones_column (last ▸ here)
  rw [lowBits, List.range_succ, List.map_append, List.map_append, bits, Nat.pow_succ,
    ← Nat.div_div_eq_div_mul, List.map_singleton, List.map_singleton,
    Nat.testBit_eq_decide_div_mod_eq (i := k), split]
  cases w.testBit (first + n + 1 + (n + 1) / 2) <;> simp [lowBits] <;> omega

private theorem runs_errorCircuit (hS : ∀ ex ∈ S, IsLocal κ N ex.1) :
    ∃ k G outputs first n, Adding κ N S k G outputs first n ∧ k ≤ S.length ∧ S.length < 2 ^ k ∧
      errorCircuit.Runs (N + 7 * S.length + 2 ^ (κ + 3)) (List.range N, S) (G, outputs) := by
  have columns := congrArg List.length (value_bitPlaces (α := .rule ⨯ .bool) S)
  rw [List.length_range] at columns
  have ⟨_, runs, G, outputs, first, n, same, adding⟩ := Runs.loop
    (t := N + 7 * S.length + 2 ^ (κ + 3)) (Γ := .context) (x := (List.range N, S))
    (entries := program% (_, S) => bitPlaces(S))
    (start := program% (positions, S) => (errorGates(S), [], length(positions), indices(S)))
    (body := program% ((circuit, _), _) => addColumn(circuit))
    (l := (bitPlaces (α := .rule ⨯ .bool)).value S)
    (fun k state => ∃ G outputs first n,
      state = (G, outputs, first, List.range n) ∧ Adding κ N S k G outputs first n)
    .plain (.pair (.call .plain .plain) (.pair .plain (.pair (.cast .plain List.length_range)
      (.call .plain (.cast .plain (value_indices (α := .rule ⨯ .bool) S))))))
    ⟨_, _, _, _, rfl, adding_start hS⟩ (by
      rintro k hk _ ⟨G, outputs, first, n, rfl, adding⟩
      refine ⟨?_, _, .call .plain (.cast .plain (value_addColumn G outputs first n)),
        _, _, _, _, rfl, adding.next⟩
      obtain ⟨last, few, length, wires, isLocal, -⟩ := adding
      have := Nat.two_pow_pos (κ + 3)
      refine ⟨Ty.small_list (by simp only; omega) fun g h => ?_,
        Ty.small_list (by simp only; omega) fun wire h =>
          Ty.small_of_le (by have := wires wire h; omega),
        Ty.small_of_le (by simp only; omega), Ty.small_range (by omega)⟩
      obtain ⟨i, (hi : i < G.length), rfl⟩ := List.getElem_of_mem h
      exact (gates_iff.mp isLocal i hi).small (by omega))
  subst same
  refine ⟨_, _, _, _, _, adding, by omega, ?_, .bind runs .plain⟩
  rw [columns, Nat.min_def]
  split
  · exact Nat.lt_log2_self
  · exact Nat.lt_two_pow_self

/-! ## The context of a level -/

private def examples (N : Nat) (G : List Encoded.Rule) (outputs : List Nat) (j : Nat) :
    List (Encoded.Rule × Bool) :=
  (G.zipIdx N).map (fun gate => (check gate.2 gate.1, false)) ++
    outputs.zipIdx.map fun output => (([output.1], [false, true]), j.testBit output.2)

private theorem value_circuitContext (G : List Encoded.Rule) (outputs : List Nat) (j : Nat) :
    circuitContext.value (List.range N, (G, outputs), j) =
      (List.range (N + G.length), examples N G outputs j) := by
  unfold_routine circuitContext
  simp -index only [value_indices, List.length_append, List.length_range, examples,
    List.zipIdx_eq_map_add (i := N), List.map_map]
  rfl

private theorem Adding.errors_examples {k first n j : Nat} {G : List Encoded.Rule}
    {outputs : List Nat} (h : Adding κ N S k G outputs first n) (hk : S.length < 2 ^ k)
    (hj : j ≤ S.length) (w : Nat) :
    Encoded.errors (examples N G outputs j) w = 0 ↔
      Gates (Holds w) N G ∧ Encoded.errors S w = j := by
  have wire i : Encoded.label ([i], [false, true]) w = w.testBit i := by
    simp only [Encoded.label, List.map]; cases w.testBit i <;> rfl
  rw [Encoded.errors, List.countP_eq_zero, examples, List.forall_mem_append, List.forall_mem_map,
    List.forall_mem_map]
  refine Iff.trans (and_congr_left' (b := Gates (Holds w) N G) (forall₂_congr fun gate hgate => ?_))
    (and_congr_right fun holds => ?_)
  · rw [← (h.isLocal gate hgate).label_check]; simp
  have bits i (hi : i < outputs.length) :
      w.testBit outputs[i] = (Encoded.errors S w).testBit i := by
    simpa [lowBits, hi, h.length ▸ hi] using congrArg (·[i]?) (h.adds w holds).1
  simp only [List.forall_mem_iff_forall_getElem, List.getElem_zipIdx, List.length_zipIdx, wire,
    bits, Nat.zero_add, bne_iff_ne, ne_eq, Decidable.not_not]
  refine ⟨fun same => Nat.eq_of_testBit_eq fun i => ?_, fun same _ _ => same ▸ rfl⟩
  refine (Nat.lt_or_ge i outputs.length).elim (same i) fun high => ?_
  have := Nat.pow_le_pow_right Nat.two_pos (h.length ▸ high)
  have : Encoded.errors S w ≤ S.length := List.countP_le_length
  rw [Nat.testBit_lt_two_pow (by omega), Nat.testBit_lt_two_pow (by omega)]

/-- A context that is only a constant factor larger has level $j$ as its version space. -/
private theorem runs_levelContext (c : LocalContext) {j : Nat} (hj : j ≤ c.m) :
    ∃ c' : LocalContext, c'.κ = c.κ + 4 ∧ c'.N ≤ c.N + 7 * c.m ∧ c'.m ≤ 8 * c.m ∧
      (versionSpace c'.h c'.S).length = profile c.h c.S j ∧
      levelContext.Runs (8 * (c.N + c.m + 2 ^ c.κ)) (c.encode, j) c'.encode := by
  obtain ⟨k, G, outputs, first, n, adding, few, enough, runs⟩ := runs_errorCircuit c.isLocal_encode
  obtain ⟨c', hκ, hN, hm, encode⟩ := LocalContext.exists_encode (κ := c.κ + 4) (N := c.N + G.length)
    (S := examples c.N G outputs j) <| List.forall_mem_append.mpr
      ⟨List.forall_mem_map.mpr fun gate h => (adding.isLocal gate h).check.mono (Nat.le_refl _)
        (List.snd_lt_add_of_mem_zipIdx h),
      List.forall_mem_map.mpr fun output h => by
        simpa [IsLocal] using adding.wires _ (List.fst_mem_of_mem_zipIdx h)⟩
  have := adding.few
  have := adding.length
  have length := c.length_encode
  refine ⟨c', hκ, by omega, by simp [hm, examples]; omega, ?_, encode ▸
    .call (.pair .plain (.pair (.call .plain (runs.mono (by rw [Nat.pow_add]; omega))) .plain))
      (.cast .plain (value_circuitContext G outputs j))⟩
  refine (length_level 0).trans ?_
  rw [← c'.profile_encode, ← c.profile_encode, encode, hN]
  simp only [Encoded.level, ← List.countP_eq_length_filter,
    adding.errors_examples enough (length ▸ hj), Bool.decide_and]
  refine count_circuit adding.isLocal fun v w same => congrArg (decide <| · = j) ?_
  exact List.countP_congr fun ex h => by rw [(c.isLocal_encode ex h).label_congr same]

theorem computes_levelContext : Claims.FixedWidth.Step1 := by
  obtain ⟨e, cost⟩ := levelContext.polynomial_cost
  obtain ⟨d, hd⟩ : Poly (fun B : Nat => B) fun B => (8 * B + 2) ^ e := by poly
  refine ⟨d, fun c j hj => ?_⟩
  obtain ⟨c', width, hN, hm, count, runs⟩ := runs_levelContext c hj
  have := Nat.two_pow_pos c.κ
  exact ⟨c', width, hN, hm, count, (cost _ _ _ runs
    ⟨c.small (by omega), Ty.small_of_le (by simp only; omega)⟩).mono (hd _)⟩

/-! ## The profile -/

private theorem value_levels (S : List (Encoded.Rule × Bool)) :
    levels.value S = List.range (S.length + 1) :=
  (value_indices (α := .bool) _).trans (congrArg (List.range <| · + 1) (List.length_map _))

private theorem value_readsNothing (positions : List Nat) :
    readsNothing.value (positions, S) = true ↔ ∀ ex ∈ S, ex.1.1 = [] := by
  show negate ((S.map fun ex => Nat.ble 1 ex.1.1.length).any id) = true ↔ _
  simp [negate_eq, -Prod.forall]

private theorem value_constantProfile (h : ∀ ex ∈ S, ex.1.1 = []) :
    constantProfile.value (List.range N, S) =
      (List.range (S.length + 1)).map fun j => (Encoded.level N S j).length := by
  have same w : Encoded.errors S w =
      (select S (fun ex => negate (Encoded.label ex.1 0 = ex.2)) (·.2)).length := by
    rw [select_eq, List.length_map, ← List.countP_eq_length_filter]
    exact List.countP_congr fun ex hex => by simp [Encoded.label, h ex hex, negate_eq]
  show (levels.value S).map (fun j => bif decide
    ((select S (fun ex => negate (Encoded.label ex.1 0 = ex.2)) (·.2)).length = j)
    then (twoToLength (α := .nat)).value (List.range N) else 0) = _
  simp -index only [value_levels, value_twoToLength, Encoded.level, same]
  refine List.map_congr_left fun j _ => ?_
  cases decide (_ = j) <;> simp [← List.countP_eq_length_filter]

/-- Any counter gives the profile, at a polynomial overhead on its time for the larger contexts. -/
theorem isProfiler_profileByAdder (writes : Claims.FixedWidth.Step1) : Claims.FixedWidth.Step2 := by
  intro counter
  obtain ⟨a, writes⟩ := writes
  obtain ⟨e, cost⟩ := (profileByAdder counter).polynomial_cost
  obtain ⟨d, hd⟩ : Poly (fun B : Nat => B) fun B => (B + (B + 2) ^ a + 2) ^ e := by poly
  refine ⟨d, fun T T' hcounter covers c =>
    (cost _ _ _ ?_ (c.small (Nat.le_add_right_of_le (Nat.le_add_right ..)))).mono (hd _)⟩
  have test := value_readsNothing (S := c.encode.2) (List.range c.N)
  refine .branch (answer := readsNothing.value (List.range c.N, c.encode.2)) (.call .plain .plain)
    (fun nothing => .call .plain (.cast .plain ?_)) fun something => ?_
  · refine (value_constantProfile (test.mp nothing)).trans ?_
    simp only [c.profile_encode, c.length_encode]
  have hκ : 1 ≤ c.κ := Nat.pos_of_ne_zero fun zero => Bool.eq_false_iff.mp something <|
    test.mpr fun ex h => List.eq_nil_of_length_eq_zero (Nat.le_zero.mp
      (zero ▸ (c.isLocal_encode ex h).2.1))
  refine .map (α := .nat) (β := .nat) _
    (.call .plain (.cast .plain (c.length_encode ▸ value_levels c.encode.2))) fun j hj => ?_
  obtain ⟨c', width, hN, hm, count, written⟩ :=
    writes c j (Nat.le_of_lt_succ (List.mem_range.mp hj))
  exact .call (.call .plain (.known written
      (Nat.le_trans (Nat.pow_le_pow_left (by omega) a) (Nat.le_add_left ..))))
    (count ▸ .known (hcounter c') (Nat.le_add_right_of_le
      (Nat.le_trans (width ▸ covers c.κ c.N c.m c'.N c'.m hκ hN hm) (Nat.le_add_left ..))))

end Bayesicl.Programs
