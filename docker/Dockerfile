# Built from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/suchlike && /opt/suchlike/bin/pip install --no-cache-dir /source

FROM build AS plugin
RUN /opt/suchlike/bin/python -c "import shutil; from suchlike.cypher.server.jars import fetch, listed_jars; shutil.copy(*fetch([jar for jar in listed_jars() if ':apoc-extended:' in jar.coordinates]), '/apoc-extended.jar')"

# The managed server's Neo4j and APOC Extended. Left to itself, the image looks APOC Extended up
# by its exact version, and starts without it if that is not listed.
FROM neo4j:5.26.30-community AS database
COPY --from=plugin --chown=neo4j:neo4j /apoc-extended.jar /var/lib/neo4j/plugins/

FROM python:3.12-slim
COPY --from=build /opt/suchlike /opt/suchlike
RUN useradd --create-home --uid 1000 suchlike && install -d -o suchlike /data
ENV PATH=/opt/suchlike/bin:$PATH PYTHONUNBUFFERED=1
USER suchlike
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/api/v1/health', trust_env=False).raise_for_status()"]
ENTRYPOINT ["suchlike"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
