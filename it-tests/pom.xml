<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-it-tests</artifactId>
  <description>Tests over real processes, hosts and containers</description>

  <properties>
    <!-- This module has only tests, so its folder of classes does not exist. -->
    <javac.lint>-Xlint:all,-processing,-path</javac.lint>
    <!-- The tests wait for other JVMs, which can use the core that the optimising compiler would take. -->
    <argLine>-XX:TieredStopAtLevel=1</argLine>
    <jar.phase>none</jar.phase>
    <other.netty>4.1.118.Final</other.netty>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-examples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.24.2</version>
      <scope>test</scope>
      <exclusions>
        <!-- For its reports in XML. -->
        <exclusion><groupId>org.glassfish.jaxb</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>${jar.phase}</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The libraries of the program in OwnLibrariesTest, which must stay off the tests' own class path. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/own-libraries</outputDirectory>
              <stripVersion>true</stripVersion>
              <artifactItems>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>1.7.36</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></artifactItem>
                <artifactItem><groupId>net.java.dev.jna</groupId><artifactId>jna</artifactId><version>5.17.0</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-common</artifactId><version>${other.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-buffer</artifactId><version>${other.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-resolver</artifactId><version>${other.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-transport</artifactId><version>${other.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-transport-classes-epoll</artifactId><version>${other.netty}</version></artifactItem>
                <artifactItem><groupId>io.netty</groupId><artifactId>netty-transport-native-unix-common</artifactId><version>${other.netty}</version></artifactItem>
                <artifactItem>
                  <groupId>io.netty</groupId><artifactId>netty-transport-native-epoll</artifactId><version>${other.netty}</version>
                  <classifier>linux-x86_64</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>io.netty</groupId><artifactId>netty-transport-native-epoll</artifactId><version>${other.netty}</version>
                  <classifier>linux-aarch_64</classifier>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <tandem.checkout>${project.basedir}/..</tandem.checkout>
            <tandem.release>${project.basedir}/../launcher/target/dist/tandem-${project.version}</tandem.release>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <!-- These tests run the packaged command, which the test phase has not made yet. -->
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <properties>
        <!-- Central's plugin wants a jar even of a module that it leaves out. -->
        <jar.phase>package</jar.phase>
      </properties>
    </profile>
  </profiles>
</project>
