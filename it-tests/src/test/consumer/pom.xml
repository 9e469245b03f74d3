<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project, which InstalledArtifactsTest builds against the installed jars, and ModulesTest against the archive's. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.tandem</groupId>
        <artifactId>tandem-bom</artifactId>
        <version>${tandem.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-values</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-cannon</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-compat</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
