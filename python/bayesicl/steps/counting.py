"""The steps of `thm:bayesalg` that run no program: 1, 2.1, 2.4, 3.1 to 3.3 and 3.6."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from bayesicl import algorithms, spec
from bayesicl.steps.comparison import Comparison, Latex, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import check, require_fit, require_noise
from bayesicl.task import Task

_Counts = tuple[int, ...]

_DESCRIPTIONS = 8
_LONG_CONTEXT = 1000


def _split(instance: Instance, x: str) -> tuple[_Counts, _Counts]:
    """Return (a_j) and (b_j): how many descriptions with j errors label x with 1, and with 0."""
    h, S = instance.h, instance.context
    counts = Counter((spec.errors(h, S, w), h(w, x)) for w in spec.descriptions(h.bits))
    a, b = (tuple(counts[j, y] for j in range(len(S) + 1)) for y in (True, False))
    return a, b


def level_law(task: Task, j: int) -> spec.Dist[spec.Description]:
    """Return the uniform law on level j: the descriptions with j errors on the task's context."""
    h = task.h
    return spec.uniform(
        w for w in spec.descriptions(h.bits) if spec.errors(h, task.context, w) == j
    )


def _profiles(instance: Instance, x: str) -> tuple[_Counts, _Counts]:
    """Return the profiles (c⁺_j) and (c_j), of the context with and without the example (x, 1)."""
    task = instance.task
    return algorithms.count_both(
        algorithms.enumerate_profile, task.bits, task.examples, task.rules[x]
    )


@check("thm:bayesalg/1")
def positive_example_scales_weight(instance: Instance) -> Iterator[Comparison]:
    """The example (x, 1) multiplies by μ the weight of each description that labels x with 0."""
    h, noise, S = instance.h, instance.noise, instance.context
    odds = spec.noise_odds(noise)
    for x in instance.queries:
        for w in instance.some_descriptions(_DESCRIPTIONS):
            before = spec.weight(h, noise, S, w)
            where = instance.at_query(x) | at(w=instance.bits_of(w), μ=odds)
            where |= {"h_w(x)": h(w, x), r"\omega_S(w)": before}
            yield Comparison(
                r"\omega_{S^+}(w)",
                spec.weight(h, noise, spec.with_positive(S, x), w),
                "=",
                r"\omega_S(w)\,\mu^{[h_w(x) \ne 1]}",
                before * odds ** (not h(w, x)),
                where,
            )


@check("thm:bayesalg/2.1")
def mean_is_ratio_of_version_spaces(instance: Instance) -> Iterator[Comparison]:
    """Without noise, p_S(x) is the share of the version space that survives the example (x, 1)."""
    h, S = instance.h, instance.context
    require_fit(instance.task)
    before = len(spec.version_space(h, S))
    for x in instance.queries:
        after = len(spec.version_space(h, spec.with_positive(S, x)))
        sizes = {r"|\mathrm{VS}(S^+)|": after, r"|\mathrm{VS}(S)|": before}
        yield Comparison(
            "p_S(x)",
            spec.posterior_mean(h, Fraction(0), S, x),
            "=",
            " / ".join(sizes),
            Fraction(after, before),
            instance.noiseless.at_query(x) | sizes,
        )


@check("thm:bayesalg/2.4")
def noiseless_time_is_subexponential(instance: Instance) -> Iterator[Comparison]:
    """For each of three ε, the time is below (m + 2)·2^(εN) at an N that is large enough.

    The claim is about a limit, so these points only illustrate it. The time is the bound of step
    2.2 at κ = 2, with every constant 1.
    """
    locality = 2
    m = len(instance.context)
    time = {"T": Latex(r"(N + m + 2)\, 2^\kappa\, 2^{\kappa^2 g(N)}")}
    for log_bits, epsilon in (2**12, 1), (2**16, Fraction(1, 3)), (2**20, Fraction(1, 10)):
        N = 1 << log_bits
        polynomial = (spec.ln(N + m + 2) - spec.ln(m + 2)) / spec.ln(2)
        exponent = polynomial + locality + locality**2 * spec.noiseless_exponent(N)
        yield Comparison(
            r"\frac{1}{N} \log \frac{T}{m + 2}",
            spec.Enclosure.of(exponent / N),
            "<=",
            r"\varepsilon",
            epsilon,
            at(κ=locality, m=m, N=Latex(f"2^{{{log_bits}}}")) | time,
        )


@check("thm:bayesalg/3.1")
def profiles_split_by_label(instance: Instance) -> Iterator[Comparison]:
    """Both profiles are sums of the counts a_j and b_j."""
    for x in instance.queries:
        (a, b) = _split(instance, x)
        (c_plus, c) = _profiles(instance, x)
        where = instance.at_query(x) | {"(a_j)": a, "(b_j)": b}
        yield Comparison(
            "(c_j)", c, "=", "(a_j + b_j)", tuple(map(sum, zip(a, b, strict=True))), where
        )
        yield Comparison(
            "(c^+_j)",
            c_plus,
            "=",
            "(a_j + b_{j-1})",
            tuple(map(sum, zip((*a, 0), (0, *b), strict=True))),
            where,
        )


@check("thm:bayesalg/3.2")
def profiles_determine_split(instance: Instance) -> Iterator[Comparison]:
    """The recurrence on the two profiles gives the counts a_j and b_j."""
    for x in instance.queries:
        (a, b) = _split(instance, x)
        (c_plus, c) = _profiles(instance, x)
        found_a = algorithms.recover_positives(c_plus, c)
        found_b = tuple(total - positive for total, positive in zip(c, found_a, strict=True))
        where = instance.at_query(x) | {"(c_j)": c, "(c^+_j)": c_plus}
        yield Comparison("(a_j)", a, "=", "(c^+_j - b_{j-1})", found_a, where)
        yield Comparison("(b_j)", b, "=", "(c_j - a_j)", found_b, where)


@check("thm:bayesalg/3.3")
def mean_is_ratio_of_polynomials(instance: Instance) -> Iterator[Comparison]:
    """With noise, p_S(x) is a quotient of two polynomials in μ, and the lower one is positive."""
    task = instance.task
    odds = spec.noise_odds(instance.noise)

    def at_odds(coefficients: _Counts) -> Fraction:
        return Fraction(sum(c * odds**j for j, c in enumerate(coefficients)))

    require_noise(instance)
    c = algorithms.enumerate_profile(task.bits, task.examples)
    total = at_odds(c)
    terms = at(μ=odds) | {"(c_j)": c}
    yield Comparison(r"\sum_j c_j \mu^j", total, ">", "0", 0, terms)
    for x in task.queries:
        a = _split(instance, x)[0]
        yield Comparison(
            "p_S(x)",
            spec.posterior_mean(instance.h, task.noise, task.context, x),
            "=",
            r"\sum_j a_j \mu^j / \sum_j c_j \mu^j",
            at_odds(a) / total,
            instance.at_query(x) | terms | {"(a_j)": a},
        )


@check("thm:bayesalg/3.6")
def noisy_exponent_is_sublinear(instance: Instance) -> Iterator[Comparison]:
    """The bound on the exponent, at the task's κ (or 1) and at contexts of a few lengths."""
    locality = max(instance.task.locality, 1)
    shortest = max(locality, 2)
    for m in sorted({shortest, max(shortest, len(instance.context)), _LONG_CONTEXT}):
        s = spec.size_parameter(locality, m)
        yield Comparison(
            r"s / \sqrt{\log s}",
            spec.Enclosure.of(spec.noisy_exponent(s)),
            "<=",
            r"8 \kappa m / \sqrt{\log m}",
            spec.Enclosure.of(8 * locality * spec.noisy_exponent(m)),
            at(κ=locality, m=m, s=s),
        )
