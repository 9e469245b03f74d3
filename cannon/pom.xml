<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-cannon</artifactId>
  <name>Tandem Cannon</name>
  <description>Distributed matrix and tensor products, their kernel and their files</description>

  <properties>
    <javac.lint>-Xlint:all,-processing,-incubating</javac.lint>
    <javadoc.options>--add-modules jdk.incubator.vector</javadoc.options>
    <argLine>--add-modules=jdk.incubator.vector</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- This and the next are for the tandem command, which brings them. -->
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>-Xlint:-incubating</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
