<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that a project which imports it gets our versions and no others. -->
  <groupId>deliberate</groupId>
  <artifactId>bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <description>The versions of Deliberate's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>bootstrap-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>decision-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>evidence</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>store-postgres</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>deliberate</groupId>
        <artifactId>testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <!-- So that `spotless:apply` from the root finds the plugin here too. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
