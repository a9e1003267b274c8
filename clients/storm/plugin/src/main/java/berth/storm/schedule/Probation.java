package berth.storm.schedule;

/** An applied plan under which not every executor has reported yet. If a worker dies, `replaced` comes back. */
record Probation(String run, Placement placement, Placement replaced) {}
