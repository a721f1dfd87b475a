FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --prefer-binary /source && rm -r /source \
    && useradd --system cheat && install -d -o cheat -m 700 /data
USER cheat
ENV DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cheat-table"]
