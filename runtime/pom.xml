<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tandem</groupId>
    <artifactId>tandem</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tandem-runtime</artifactId>
  <description>The public API and the engine behind it</description>

  <properties>
    <module.name>io.tandem</module.name>
    <argLine>--enable-native-access=ALL-UNNAMED</argLine>
  </properties>

  <dependencies>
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
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jctools</groupId>
      <artifactId>jctools-core</artifactId>
    </dependency>
    <dependency>
      <!-- For PoolBuffer.byteBuf(), whose callers bring a Netty of their own. -->
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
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
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise the last build's shaded jar passes for up to date, and is shaded again. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <artifactSet>
            <includes>
              <include>org.agrona:*</include>
              <include>org.jctools:*</include>
            </includes>
          </artifactSet>
          <relocations>
            <relocation>
              <pattern>org.agrona</pattern>
              <shadedPattern>io.tandem.shaded.org.agrona</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.jctools</pattern>
              <shadedPattern>io.tandem.shaded.org.jctools</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Races the lock-free structures: mvn -Pjcstress -DskipTests -pl runtime -am verify -->
      <id>jcstress</id>
      <properties>
        <!-- sanity, quick, default, tough or stress -->
        <jcstress.mode>quick</jcstress.mode>
        <jcstress.tests>Stress</jcstress.tests>
        <jcstress.directory>${project.build.directory}/jcstress</jcstress.directory>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.openjdk.jcstress</groupId>
          <artifactId>jcstress-core</artifactId>
          <version>0.16</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>jcstress</id>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <!-- Apart from the other tests and their checks, which jcstress's generated code would not pass. -->
                <configuration combine.self="override">
                  <fork>true</fork>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/jcstress/java</root>
                  </compileSourceRoots>
                  <outputDirectory>${jcstress.directory}/classes</outputDirectory>
                  <generatedTestSourcesDirectory>${jcstress.directory}/generated</generatedTestSourcesDirectory>
                  <annotationProcessors>
                    <processor>org.openjdk.jcstress.infra.processors.JCStressTestProcessor</processor>
                  </annotationProcessors>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <id>jcstress</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>java</executable>
                  <workingDirectory>${jcstress.directory}</workingDirectory>
                  <classpathScope>test</classpathScope>
                  <commandlineArgs>-classpath classes${path.separator}%classpath org.openjdk.jcstress.Main -m ${jcstress.mode} -t ${jcstress.tests}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
