"""With a noise rate of many digits, a profile is shorter than a total, and gives that total."""

from functools import wraps

from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, JobPlan, Method
from bayesicl.limits import Budget
from bayesicl.progress import Progress


def by_profiles_if_shorter(method: Method) -> Method:
    """Decorate a method whose time grows with the length of the odds."""

    @wraps(method)
    def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
        if job.odds.right.bit_length() <= job.bits + 2:
            return method(job, budget, rival)

        def weigh(answer: list[int], progress: Progress) -> list[int]:
            for j, length in enumerate(job.lengths):
                answer[j] = totals.weigh(totals.unpack(answer[j], job.bits, length + 1), job.odds)
                progress(j / len(answer))
            return answer

        found = method(job._replace(odds=totals.packing(job.bits)), budget, rival)
        return found and found.then(weigh, totals.weighing_seconds(job))

    return plan
