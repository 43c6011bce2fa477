# One image for each service. From the repository's root:
#   docker build -f deploy/Dockerfile --target gateway -t cocite/gateway:0.3.0 .

FROM python:3.11-slim AS sources
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 COCITE_MODEL_CACHE=/opt/models
WORKDIR /src
COPY constraints.txt ./
COPY deploy/install.sh deploy/
COPY clients/python clients/python
COPY services services

FROM sources AS build-resolver
RUN deploy/install.sh resolver /opt/cocite

FROM sources AS build-gateway
# Pass "small", or whichever size the deployment sets, for a gateway that reads recordings.
ARG COCITE_SPEECH_MODEL
RUN deploy/install.sh gateway /opt/cocite ${COCITE_SPEECH_MODEL:+speech} \
 && if [ -n "$COCITE_SPEECH_MODEL" ]; then \
      whisper=$(/opt/cocite/bin/python -m cocite_models.speech "$COCITE_SPEECH_MODEL") \
      && cp "$whisper/NOTICE" /usr/share/common-licenses/Apache-2.0 /opt/models/; \
    fi

FROM sources AS build-knowledge
# Pass "multilingual", for this image and the next, if the deployment sets COCITE_EMBEDDING_MODEL to it.
ARG COCITE_EMBEDDING_MODEL=english
RUN deploy/install.sh knowledge /opt/cocite \
 && /opt/cocite/bin/python -m cocite_models --notice /opt/models/NOTICE embedder entailment parser \
 && cp /usr/share/common-licenses/Apache-2.0 /opt/models/

FROM sources AS build-synthesis
ARG COCITE_EMBEDDING_MODEL=english
RUN deploy/install.sh synthesis /opt/cocite \
 && /opt/cocite/bin/python -m cocite_models --notice /opt/models/NOTICE embedder reranker entailment reader \
 && cp /usr/share/common-licenses/Apache-2.0 /opt/models/

FROM python:3.11-slim AS base
RUN useradd --uid 10001 --user-group --home-dir /tmp cocite
ENV PATH=/opt/cocite/bin:$PATH PYTHONUNBUFFERED=1 COCITE_MODEL_CACHE=/opt/models COCITE_OFFLINE=true
USER 10001:10001

FROM base AS resolver
COPY --from=build-resolver /opt /opt
CMD ["python", "-m", "cocite_resolver"]

FROM base AS knowledge
COPY --from=build-knowledge --chown=10001:10001 /opt /opt
CMD ["python", "-m", "cocite_knowledge"]

FROM base AS synthesis
COPY --from=build-synthesis --chown=10001:10001 /opt /opt
CMD ["python", "-m", "cocite_synthesis"]

FROM base AS gateway
USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends tesseract-ocr \
 && rm -rf /var/lib/apt/lists/*
USER 10001:10001
COPY --from=build-gateway --chown=10001:10001 /opt /opt
CMD ["python", "-m", "cocite_gateway"]
