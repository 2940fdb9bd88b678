"""With a long noise rate a profile is shorter than a total, and gives that total."""

from functools import wraps

from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, Method, Sums
from bayesicl.engine.plans import Room
from bayesicl.progress import Progress


def by_profiles_if_shorter(method: Method) -> Method:
    """For a method whose time grows with the length of the weights."""

    @wraps(method)
    def plan(job: Job, room: Room) -> Sums | None:
        if job.weights.right.bit_length() <= job.bits + 2:
            return method(job, room)
        lengths = [t + 1 for t in job.prefixes] + [len(job.errors) + 1] * len(job.queries)

        def weigh(answer: list[int], progress: Progress) -> list[int]:
            for j, length in enumerate(lengths):
                answer[j] = totals.weigh(totals.unpack(answer[j], job.bits, length), job.weights)
                progress(j / len(lengths))
            return answer

        seconds = job.outputs * totals.weighing_seconds(len(job.errors), job.output_bits)
        found = method(job._replace(weights=totals.packing(job.bits)), room.less(seconds, 0))
        return found and found.then(weigh, seconds)

    return plan
