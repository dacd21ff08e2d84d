<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mzmysql</groupId>
    <artifactId>mzmysql-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mzmysql-sample-apps</artifactId>
  <description>Programs that show the driver at work.</description>

  <dependencies>
    <dependency>
      <groupId>io.mzmysql</groupId>
      <artifactId>mzmysql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.mzmysql</groupId>
      <artifactId>mzmysql-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>sqlline</groupId>
      <artifactId>sqlline</artifactId>
      <classifier>jar-with-dependencies</classifier>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <!-- A profile names its program, and the phase in which that runs. -->
    <sample.phase>none</sample.phase>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>${sample.phase}</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>io.mzmysql.samples.${sample.class}</mainClass>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <properties>
        <sample.phase>compile</sample.phase>
        <sample.class>Demo</sample.class>
      </properties>
    </profile>
    <profile>
      <id>shell</id>
      <properties>
        <sample.phase>compile</sample.phase>
        <sample.class>Shell</sample.class>
      </properties>
    </profile>
    <profile>
      <id>bookshop</id>
      <properties>
        <sample.phase>compile</sample.phase>
        <sample.class>bookshop.Bookshop</sample.class>
      </properties>
    </profile>
  </profiles>
</project>
