CREATE INDEX suchlike_type_id IF NOT EXISTS FOR (type:SuchlikeType) ON (type.graph, type.id)
