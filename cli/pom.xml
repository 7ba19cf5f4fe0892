<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>deliberate</groupId>
    <artifactId>deliberate-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>Commands, console and proxies.</description>

  <dependencies>
    <dependency>
      <groupId>deliberate</groupId>
      <artifactId>evidence</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>deliberate</groupId>
      <artifactId>decision-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>deliberate</groupId>
      <artifactId>store-postgres</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The pool's logging goes nowhere. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
    </dependency>
    <dependency>
      <!-- Reads what we send to Slack, and signs what we take from it. -->
      <groupId>com.slack.api</groupId>
      <artifactId>slack-app-backend</artifactId>
      <version>1.51.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <!-- Its older version would take the place of the one that is packed. -->
          <groupId>com.google.errorprone</groupId>
          <artifactId>error_prone_annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.53.4.0</version>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>oauth2-oidc-sdk</artifactId>
      <version>11.39</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <!-- Lists what the agent module packs into deliberate.jar. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/libraries.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../store-postgres/src/test/java/deliberate/internal/postgres/server</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
