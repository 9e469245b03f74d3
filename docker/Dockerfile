# One rank of Cannon. The script `cannon` beside this file fills lib/ and builds it.
ARG BASE=eclipse-temurin:25-jre
FROM ${BASE}
COPY lib /opt/tandem/lib
USER 65534:65534
ENTRYPOINT ["java", "--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED", \
    "-cp", "/opt/tandem/lib/*:/opt/tandem/lib/tools/*", "io.tandem.cannon.internal.cli.ContainerMain"]
