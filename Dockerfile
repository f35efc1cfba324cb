# Untested: this has never been built, for want of a Docker engine.
FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

COPY requirements.txt /tmp/
RUN pip install --requirement /tmp/requirements.txt
RUN --mount=type=bind,target=/source pip install --no-deps /source

RUN useradd --uid 1000 --create-home morigard && install --directory --owner morigard --mode 700 /data
USER morigard
WORKDIR /data
VOLUME /data
ENV MORIGARD_DATA_DIR=/data PYTHONUNBUFFERED=1

EXPOSE 8000
ENTRYPOINT ["morigard"]
CMD ["serve", "--host", "0.0.0.0"]
