# Neo4j and the service. See docs/database.md.
name: suchlike

x-client: &client
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
    SUCHLIKE_TOKEN: ${SUCHLIKE_TOKEN:?choose the token that clients of the service must send}

services:
  neo4j:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: database
    restart: unless-stopped
    # A clean shutdown writes the page cache to disk.
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      NEO4J_PLUGINS: '["apoc"]'
      NEO4J_dbms_security_procedures_allowlist: apoc.custom.*,custom.*
      NEO4J_dbms_security_procedures_unrestricted: apoc.custom.*
      NEO4J_apoc_custom_procedures_refresh: "1000"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # Without this policy Neo4j Browser calls outside hosts, even with telemetry off.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://localhost:* http://localhost:* ws://127.0.0.1:* http://127.0.0.1:*
      NEO4J_browser_remote__content__hostname__whitelist: localhost,127.0.0.1
      NEO4J_server_memory_heap_max__size: ${SUCHLIKE_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${SUCHLIKE_PAGE_CACHE:-1g}
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      # HTTP opens after Bolt, and asking it needs no password.
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/7474"]
      interval: 5s
      start_period: 10m

  procedures:
    <<: *client
    command: ["db", "procedures"]
    healthcheck:
      disable: true
    depends_on:
      neo4j:
        condition: service_healthy

  suchlike:
    <<: *client
    restart: unless-stopped
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      procedures:
        condition: service_completed_successfully

volumes:
  neo4j-data:
