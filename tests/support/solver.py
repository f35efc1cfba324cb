from matches.tasks import sweep_solver_jobs


def worked_out(client, path):
    """Ask for an analysis or advice that nobody has asked for yet, run the solver, and return its answer."""
    first = client.get(path)
    assert (first.status, first.headers["Retry-After"], client.get(path).status) == (202, "1", 202)
    sweep_solver_jobs()
    answer = client.get(path)
    assert answer.status == 200
    return answer.body
