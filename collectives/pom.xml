<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-collectives</artifactId>
  <name>Tandem collectives</name>
  <description>Collective algorithms as pure functions that give each rank its steps</description>

  <properties>
    <!-- A simulation of 672 ranks holds millions of objects for a second. In a large young generation they die uncopied. -->
    <argLine>-XX:+IgnoreUnrecognizedVMOptions -XX:+UseParallelGC -XX:+UseTransparentHugePages -XX:+UseCompactObjectHeaders -Xms1500m -Xmx1500m -Xmn1g</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
