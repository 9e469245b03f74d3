<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-transport</artifactId>
  <name>Tandem transport</name>
  <description>Ordered, reliable links between ranks, and registered memory</description>

  <properties>
    <argLine>--enable-native-access=ALL-UNNAMED</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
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
              <include>io.netty:*</include>
            </includes>
          </artifactSet>
          <relocations>
            <!-- This renames the system properties that Netty reads too. -->
            <relocation>
              <pattern>io.netty</pattern>
              <shadedPattern>io.tandem.shaded.io.netty</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
