<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-values</artifactId>
  <name>Tandem values</name>
  <description>Messages and collectives of objects</description>

  <properties>
    <!-- What would be a warning for a user fails the tests. -->
    <argLine>--sun-misc-unsafe-memory-access=deny</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
          </execution>
        </executions>
        <configuration>
          <artifactSet>
            <includes>
              <include>com.esotericsoftware:*</include>
              <include>org.objenesis:*</include>
            </includes>
          </artifactSet>
          <filters combine.children="append">
            <filter>
              <artifact>com.esotericsoftware:*</artifact>
              <excludes><exclude>META-INF/MANIFEST.MF</exclude></excludes>
            </filter>
          </filters>
          <relocations>
            <relocation>
              <pattern>com.esotericsoftware</pattern>
              <shadedPattern>io.tandem.shaded.com.esotericsoftware</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.objenesis</pattern>
              <shadedPattern>io.tandem.shaded.org.objenesis</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
