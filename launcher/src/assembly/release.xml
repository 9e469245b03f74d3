<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>release</id>
  <baseDirectory>tandem-${project.version}</baseDirectory>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>docs/**</include>
        <include>examples/src/main/**</include>
        <include>examples/src/spark/*.*</include>
        <!-- The manual links to these. -->
        <include>collectives/src/main/java/**</include>
        <include>yardstick/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/javadoc</directory>
      <outputDirectory>javadoc</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/modern</directory>
      <outputDirectory>lib/tools</outputDirectory>
    </fileSet>
  </fileSets>

  <!-- lib/ comes first on a program's class path, so it holds only Tandem's own names. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>io.tandem:*</include>
      </includes>
      <excludes>
        <exclude>io.tandem:tandem-launcher</exclude>
        <exclude>io.tandem:tandem-bench</exclude>
        <exclude>io.tandem:tandem-mpj</exclude>
      </excludes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib/mpj</outputDirectory>
      <includes>
        <include>io.tandem:tandem-mpj</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib/netty</outputDirectory>
      <includes>
        <include>io.netty:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib/tools</outputDirectory>
      <includes>
        <include>io.tandem:tandem-launcher</include>
        <include>io.tandem:tandem-bench</include>
        <include>com.google.*:*</include>
        <include>org.hdrhistogram:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
