// Lock a writer's lease for this transaction. There is no row if the load was revoked.
MATCH (lease:SuchlikeLease {graph: $graph, writer: $writer})
SET lease.writer = lease.writer
WITH lease WHERE lease.load = $load
RETURN lease.load AS load
