FROM python:3.11-slim AS build
RUN python -m venv /opt/adaboost
COPY . /source
RUN /opt/adaboost/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/adaboost /opt/adaboost
ENV PATH=/opt/adaboost/bin:$PATH
# The user "nobody", by number so that Kubernetes can see that it is not root.
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["adaboost", "serve", "--host", "0.0.0.0"]
CMD ["--workers", "2"]
