FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --uid 10001 --create-home learner

USER 10001
# A folder of lessons mounted at /home/learner/lessons is found from here.
WORKDIR /home/learner
# Many hosts name the port in $PORT.
ENV STREAMLIT_SERVER_HEADLESS=true PORT=8501

EXPOSE 8501
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(os.path.join('http://127.0.0.1:' + os.environ['PORT'], os.getenv('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'), '_stcore/health'))"]
# A published port does not reach the container's loopback. `docker run -p` decides who gets in.
CMD ["sh", "-c", "exec perceptron-lab --host 0.0.0.0 --port $PORT"]
