<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-bom</artifactId>
  <packaging>pom</packaging>
  <name>Tandem BOM</name>
  <description>The versions of Tandem's libraries that belong together</description>

  <properties>
    <unpublished>false</unpublished>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-values</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-cannon</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-compat</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-mpj</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-ucx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-transport</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-collectives</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <configuration>
          <pomElements>
            <!-- Without the parent's, which would set the versions of a user's Netty and JUnit. -->
            <dependencyManagement>interpolate</dependencyManagement>
            <dependencies>remove</dependencies>
          </pomElements>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
