"""Plays an orchestrator through an hour in which the traffic shifts and a node is lost. See docs/integrate.md."""

import json
import os
from datetime import UTC, datetime, timedelta

from berth_client import AuthenticatedClient, models as m
from berth_client.api.jobs import confirm_job_assignment, get_job_assignment, put_job, send_job_traffic

berth = AuthenticatedClient(os.environ["BERTH_URL"], token=os.environ["BERTH_API_KEY"])
topology = m.Topology(workers=2, components=[m.Component(id=name) for name in ("web", "cart", "search", "index")])


def call(operation, **arguments):
    answer = operation.sync("shop", client=berth, **arguments)
    if answer is None or isinstance(answer, m.Problem):
        raise RuntimeError(answer)  # Leave the job running as it is, and try again in the next cycle.
    return answer


def observe(minute):
    """Stands for your monitoring: the live nodes, and who talked to whom in the last minute."""
    nodes = ["a", "b"] if minute < 50 else ["b", "c"]
    pairs = [("web", "cart"), ("search", "index")] if minute < 30 else [("web", "search"), ("cart", "index")]
    return [m.Node(id=node) for node in nodes], [m.Flow(from_=a, to=b, rate=900) for a, b in pairs]


start, version = datetime.now(UTC) - timedelta(hours=1), 0
for minute in range(60):
    at = start + timedelta(minutes=minute)  # Leave `at` out when you run in real time.
    nodes, flows = observe(minute)
    call(put_job, body=m.JobRequest(cluster=m.Cluster(nodes=nodes), topology=topology, at=at))
    call(send_job_traffic, body=m.JobTraffic(traffic=m.Snapshot(flows=flows), seconds=60, at=at))
    assignment = call(get_job_assignment)
    if assignment.version != version:
        version = assignment.version
        running = {place.task: place.node for place in assignment.assignments}  # Start and stop your tasks here.
        call(confirm_job_assignment, body=m.JobApplied(version=version, at=at))
        print(minute, assignment.action, json.dumps(running))
