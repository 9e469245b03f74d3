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
    <site.options>-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -quiet -notimestamp --no-fonts -Xdoclint:all,-missing
      -windowtitle Tandem -classpath %classpath</site.options>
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
      <groupId>io.tandem</groupId>
      <artifactId>tandem-values</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- For the release's lib/mpj. Optional, so that it meets tandem-compat on no dependent's class path. -->
      <groupId>io.tandem</groupId>
      <artifactId>tandem-mpj</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.tandem</groupId>
      <artifactId>tandem-ucx</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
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
      <!-- This and the next two are for Javadoc, which reads sources that name them as they are before shading. -->
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jctools</groupId>
      <artifactId>jctools-core</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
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
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>java-env</id>
            <phase>process-resources</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <outputDirectory>${project.build.outputDirectory}/io/tandem/launcher/internal/ssh</outputDirectory>
              <resources>
                <resource><directory>../bin</directory><includes><include>java-env.sh</include></includes></resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The archive's Javadoc. The two packages called mpi cannot share a site. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <skip>${assembly.archive.skip}</skip>
          <executable>javadoc</executable>
        </configuration>
        <executions>
          <execution>
            <id>javadoc</id>
            <phase>prepare-package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <commandlineArgs>${site.options} -d target/javadoc --add-modules jdk.incubator.vector
                -sourcepath ../runtime/src/main/java${path.separator}../values/src/main/java${path.separator}../cannon/src/main/java${path.separator}../compat/src/main/java
                io.tandem io.tandem.values io.tandem.cannon mpi</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>javadoc-mpj</id>
            <phase>prepare-package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <commandlineArgs>${site.options} -d target/javadoc/mpj -sourcepath ../mpj/src/main/java mpi mpjbuf mpjdev</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <!-- An agent on a remote host has this jar alone. -->
            <id>codec</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>tandem-runtime</includeArtifactIds>
              <includes>io/tandem/internal/codec/Packet*</includes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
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
