<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>deliberate</groupId>
    <artifactId>deliberate-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>integration-tests-koog</artifactId>
  <description>Koog under the built jar.</description>

  <properties>
    <koog.version>1.1.1</koog.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>ai.koog</groupId>
      <artifactId>koog-agents-jvm</artifactId>
      <version>${koog.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- It has a logging context, which names the user. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>deliberate</groupId>
      <artifactId>bootstrap-api</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>deliberate</groupId>
      <artifactId>integration-tests-harness</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
