// Make other installers of the procedures wait until this transaction ends. Creating a name that
// must be unique locks it, and no graph's name is empty.
CREATE (lock:SuchlikeGraph {name: ""})
DELETE lock
