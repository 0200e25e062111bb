CREATE INDEX suchlike_entity_key IF NOT EXISTS FOR (entity:SuchlikeEntity) ON (entity.key)
