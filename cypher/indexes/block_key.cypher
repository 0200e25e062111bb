CREATE INDEX suchlike_block_key IF NOT EXISTS FOR (block:SuchlikeBlock) ON (block.key)
