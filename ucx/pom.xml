<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-ucx</artifactId>
  <name>Tandem over UCX</name>
  <description>Links and RDMA through the system's UCX</description>

  <properties>
    <argLine>--enable-native-access=ALL-UNNAMED</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-transport</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <!-- The contract that the transport's own links keep. -->
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../transport/src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>**/Fabric*.java</include>
                <include>**/LinkContractTest.java</include>
                <include>**/Inbox.java</include>
                <include>**/Streams.java</include>
                <include>**/Wiring.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <UCX_TLS>tcp</UCX_TLS>
            <UCX_NET_DEVICES>lo</UCX_NET_DEVICES>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
