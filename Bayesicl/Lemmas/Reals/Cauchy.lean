import Bayesicl.Lemmas.Numbers.Within

/-!
# Cauchy sequences of rationals

Their arithmetic and their order, before sequences with the same limit are identified.
-/

namespace Bayesicl.Construction

/-- The property holds at all large indices. -/
def Eventually (P : Nat → Prop) : Prop := ∃ n, ∀ i, n ≤ i → P i

namespace Eventually
variable {P Q R : Nat → Prop}

theorem of_forall (h : ∀ i, P i) : Eventually P := ⟨0, fun i _ => h i⟩

theorem mono : Eventually P → (∀ i, P i → Q i) → Eventually Q
  | ⟨n, hn⟩, h => ⟨n, fun i hi => h i (hn i hi)⟩

theorem and : Eventually P → Eventually Q → Eventually fun i => P i ∧ Q i
  | ⟨m, hm⟩, ⟨n, hn⟩ => ⟨m + n, fun i _ => ⟨hm i (by omega), hn i (by omega)⟩⟩

theorem «exists» : Eventually P → ∃ i, P i
  | ⟨n, hn⟩ => ⟨n, hn n (Nat.le_refl n)⟩

end Eventually

/-- A sequence that, for every tolerance, ends up within it of some rational. -/
structure Cauchy where
  /-- The terms. -/
  term : Nat → Rat
  /-- The terms settle down. -/
  settles : ∀ e, 0 < e → ∃ c, Eventually fun i => Within (term i - c) e

namespace Cauchy
variable {f f' g g' k : Cauchy}

/-- The constant sequence. -/
def const (q : Rat) : Cauchy := ⟨fun _ => q, fun e _ => ⟨q, .of_forall (by grind [Within])⟩⟩

/-- The termwise sum. -/
def add (f g : Cauchy) : Cauchy where
  term i := f.term i + g.term i
  settles e he := by
    obtain ⟨c, hc⟩ := f.settles (e / 2) (by grind)
    obtain ⟨d, hd⟩ := g.settles (e / 2) (by grind)
    exact ⟨c + d, (hc.and hd).mono (by grind [Within])⟩

theorem bounded (f : Cauchy) : ∃ B, 0 < B ∧ Eventually fun i => Within (f.term i) B := by
  obtain ⟨c, hc⟩ := f.settles 1 (by grind)
  exact ⟨if 0 ≤ c then c + 1 else 1 - c, by grind, hc.mono (by grind [Within])⟩

/-- Multiplication is continuous on a bounded set. -/
theorem within_mul_sub {a b c d B C e : Rat} (hB : 0 < B) (hC : 0 < C) (hb : Within b B)
    (hc : Within c C) (hac : Within (a - c) (e / 2 / B)) (hbd : Within (b - d) (e / 2 / C)) :
    Within (a * b - c * d) e := by
  have hfirst := hac.mul hb
  have hsecond := hbd.mul hc
  rw [div_mul_cancel hB] at hfirst
  rw [div_mul_cancel hC] at hsecond
  rw [show a * b - c * d = (a - c) * b + (b - d) * c by grind]
  generalize (a - c) * b = x at *
  generalize (b - d) * c = y at *
  clear hac hbd
  grind [Within]

/-- The termwise product. -/
def mul (f g : Cauchy) : Cauchy where
  term i := f.term i * g.term i
  settles e he := by
    obtain ⟨B, hB, hg⟩ := g.bounded
    obtain ⟨c, hc⟩ := f.settles (e / 2 / B) (div_pos (by grind) hB)
    obtain ⟨C, hC, hconst⟩ := (const c).bounded
    obtain ⟨d, hd⟩ := g.settles (e / 2 / C) (div_pos (by grind) hC)
    exact ⟨c * d, ((hg.and hconst).and (hc.and hd)).mono fun _ h =>
      within_mul_sub hB hC h.1.1 h.1.2 h.2.1 h.2.2⟩

/-- The limit of `f` is at most that of `g`. -/
def Le (f g : Cauchy) : Prop := ∀ e, 0 < e → Eventually fun i => f.term i ≤ g.term i + e

theorem Le.of_eventually (h : Eventually fun i => f.term i ≤ g.term i) : Le f g :=
  fun _ _ => h.mono (by grind)

theorem Le.refl (f : Cauchy) : Le f f := .of_eventually (.of_forall (by grind))

theorem Le.trans (hfg : Le f g) (hgk : Le g k) : Le f k := fun e _ =>
  ((hfg (e / 2) (by grind)).and (hgk (e / 2) (by grind))).mono (by grind)

theorem Le.add (hf : Le f f') (hg : Le g g') : Le (f.add g) (f'.add g') := fun e _ =>
  ((hf (e / 2) (by grind)).and (hg (e / 2) (by grind))).mono (by grind [Cauchy.add])

/-- If one limit is above another, two rationals end up between the sequences. -/
theorem not_le_iff : ¬Le f g ↔ ∃ r s, r < s ∧ Eventually fun i => g.term i ≤ r ∧ s ≤ f.term i := by
  refine ⟨fun h => ?_, fun ⟨r, s, _, h⟩ hle => ?_⟩
  · obtain ⟨e, he, h⟩ : ∃ e, 0 < e ∧ ¬Eventually fun i => f.term i ≤ g.term i + e := by
      simpa [Le] using h
    obtain ⟨c, hc⟩ := f.settles (e / 4) (by grind)
    obtain ⟨d, hd⟩ := g.settles (e / 4) (by grind)
    refine ⟨d + e / 4, c - e / 4, Std.not_le.mp fun _ => h ?_, ?_⟩ <;>
      exact (hc.and hd).mono (by grind [Within])
  · have := (h.and (hle ((s - r) / 2) (by grind))).exists
    grind

theorem Le.total (f g : Cauchy) : Le f g ∨ Le g f := Classical.or_iff_not_imp_left.mpr fun h =>
  let ⟨_, _, _, h⟩ := not_le_iff.mp h
  .of_eventually (h.mono (by grind))

/-- Sequences with the same limit. -/
instance sameLimit : Setoid Cauchy where
  r f g := Le f g ∧ Le g f
  iseqv := ⟨fun f => ⟨.refl f, .refl f⟩, And.symm, fun h k => ⟨h.1.trans k.1, k.2.trans h.2⟩⟩

theorem sameLimit_iff :
    f ≈ g ↔ ∀ e, 0 < e → Eventually fun i => Within (f.term i - g.term i) e :=
  ⟨fun h e he => ((h.1 e he).and (h.2 e he)).mono (by grind [Within]),
    fun h => by constructor <;> exact fun e he => (h e he).mono (by grind [Within])⟩

theorem mul_congr (hf : f ≈ f') (hg : g ≈ g') : f.mul g ≈ f'.mul g' := by
  rw [sameLimit_iff] at *
  intro e he
  obtain ⟨B, hB, hb⟩ := g.bounded
  obtain ⟨C, hC, hc⟩ := f'.bounded
  exact ((hb.and hc).and ((hf (e / 2 / B) (div_pos (by grind) hB)).and
    (hg (e / 2 / C) (div_pos (by grind) hC)))).mono fun _ h =>
      within_mul_sub hB hC h.1.1 h.1.2 h.2.1 h.2.2

theorem pos_iff : ¬Le f (const 0) ↔ ∃ s, 0 < s ∧ Eventually fun i => s ≤ f.term i := by
  rw [not_le_iff]
  refine ⟨fun ⟨r, s, _, h⟩ => ⟨s, ?_, h.mono fun _ => And.right⟩,
    fun ⟨s, hs, h⟩ => ⟨0, s, hs, h.mono fun _ h => ⟨Rat.le_refl, h⟩⟩⟩
  have := h.exists
  grind [const]

/-- A sequence with a positive limit has an inverse. -/
theorem exists_inverse (h : ¬Le f (const 0)) : ∃ g, f.mul g ≈ const 1 := by
  obtain ⟨s, hs, habove⟩ := pos_iff.mp h
  have inverse_bounded {a : Rat} (ha : s ≤ a) : Within (1 / a) (1 / s) := by
    have hpos : 0 < a := by grind
    have := div_pos (a := 1) (by grind) hpos
    have : 1 / a ≤ 1 / s := by
      rw [div_le_iff hpos, show 1 / s * a = a / s by grind, le_div_iff hs]; grind
    grind [Within]
  refine ⟨⟨fun i => 1 / f.term i, fun e he => ?_⟩, sameLimit_iff.mpr fun e he => ?_⟩
  · obtain ⟨c, hc⟩ := f.settles (e * s * s / 2) (div_pos (mul_pos (mul_pos he hs) hs) (by grind))
    obtain ⟨j, hj, hjc⟩ := (habove.and hc).exists
    refine ⟨1 / f.term j, (habove.and hc).mono fun i ⟨hi, hic⟩ => ?_⟩
    have hclose : Within (f.term j - f.term i) (e * s * s) := by
      generalize e * s * s = t at hic hjc
      grind [Within]
    have := (hclose.mul (inverse_bounded hi)).mul (inverse_bounded hj)
    have : s ≠ 0 ∧ f.term i ≠ 0 ∧ f.term j ≠ 0 := by grind
    rwa [show 1 / f.term i - 1 / f.term j = (f.term j - f.term i) * (1 / f.term i) * (1 / f.term j)
      by grind, show e = e * s * s * (1 / s) * (1 / s) by grind]
  · refine habove.mono fun i hi => ?_
    show Within (f.term i * (1 / f.term i) - 1) e
    rw [show f.term i * (1 / f.term i) = 1 by grind]
    grind [Within]

end Cauchy

end Bayesicl.Construction
