<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-launcher</artifactId>
  <description>The tandem command: places, starts, watches and stops ranks</description>

  <properties>
    <module.name>io.tandem.launcher</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-compat</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <!-- For the release's lib/netty. -->
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../bin</directory>
        <targetPath>io/tandem/launcher/internal/ssh</targetPath>
        <includes>
          <include>java-env.sh</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <descriptors>
            <descriptor>src/assembly/release.xml</descriptor>
          </descriptors>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
        </configuration>
        <executions>
          <execution>
            <!-- The release, unpacked. bin/tandem and the integration tests run from it. -->
            <id>folder</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>dist</finalName>
              <formats>dir</formats>
            </configuration>
          </execution>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>tandem-${project.version}</finalName>
              <formats>tar.gz</formats>
              <tarLongFileMode>posix</tarLongFileMode>
              <skipAssembly>${assembly.archive.skip}</skipAssembly>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
