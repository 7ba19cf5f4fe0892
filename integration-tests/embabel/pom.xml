<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>deliberate</groupId>
    <artifactId>deliberate-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>integration-tests-embabel</artifactId>
  <description>Embabel applications, forked under the agent on Java 21 or later.</description>

  <properties>
    <embabel.version>0.5.0</embabel.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.embabel.agent</groupId>
      <artifactId>embabel-agent-api</artifactId>
      <version>${embabel.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-openai</artifactId>
      <version>1.1.2</version>
      <scope>test</scope>
      <!-- The rest of Spring AI is the release that Embabel brings. -->
      <exclusions>
        <exclusion>
          <groupId>org.springframework.ai</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>deliberate</groupId>
      <artifactId>integration-tests-harness</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
