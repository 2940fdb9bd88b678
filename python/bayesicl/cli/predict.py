"""`bayesicl predict`."""

from bayesicl.cli.arguments import JsonFlag, TaskFile
from bayesicl.cli.output import print_json, print_table, progress


def predict(task_file: TaskFile, as_json: JsonFlag = False) -> None:
    """Give the exact Bayes prediction for each query, after the task's context.

    p is the posterior probability that the clean label is 1, and p_hat that the noisy label is.
    Bayes answers 1 when p is at least 1/2.
    """
    from bayesicl import spec
    from bayesicl.task import load_task

    task = load_task(task_file)
    predictions = []
    with progress("Predicting") as report:
        for query in task.queries:
            question = (task.h, task.noise, task.context, query)
            p, p_hat = spec.posterior_mean(*question), spec.predictive(*question)
            predictions.append((query, p, p_hat, int(spec.bayes(*question))))
            report(len(predictions), len(task.queries))
    fields = ["query", "p", "p_hat", "bayes"]
    if as_json:
        print_json({"predictions": [dict(zip(fields, row, strict=True)) for row in predictions]})
    else:
        print_table(fields, predictions)
