// Store packed rows.
UNWIND range(0, size($keys) - 1) AS i
CREATE (:SuchlikeBlock {key: $keys[i], data: $data[i]})
