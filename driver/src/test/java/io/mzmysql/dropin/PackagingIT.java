package io.mzmysql.dropin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PackagingIT {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void holdsOnlyOurPackagesAndNoNativeCode() throws IOException {
    try (ZipFile jar = new ZipFile(DropInJar.PATH.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .allMatch(name -> name.startsWith("io/mzmysql/") || name.startsWith("META-INF/"))
          .noneMatch(name -> name.matches(".*\\.(so|dll|dylib)|META-INF/.*\\.class"));
    }
    assertThat(Files.size(DropInJar.PATH)).isLessThanOrEqualTo(15_000_000);
  }

  @Test
  void registersOnlyOurDriver() throws IOException {
    assertThat(entry("META-INF/services/java.sql.Driver").strip()).isEqualTo(DropInJar.DRIVER);
  }

  @Test
  void carriesTheLicences() throws IOException {
    assertThat(entry("META-INF/LICENSE")).contains("Apache License");
    assertThat(entry("META-INF/NOTICE")).contains("Connector/J", "H2");
    assertThat(entry("META-INF/licenses/mysql-connector-j.txt")).contains("FOSS Exception");
    assertThat(entry("META-INF/licenses/slf4j.txt")).contains("QOS.ch");
  }

  @Test
  void worksSilentlyBesideTheApplicationsOwnH2ConnectorJAndLogger()
      throws IOException, SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2)");
    try (ChildJvm application =
        DropInJar.start(
            List.of("-Dslf4j.provider=org.example.ApplicationsProvider"),
            SqlConsole.class,
            List.of(org.h2.Driver.class, com.mysql.cj.jdbc.Driver.class),
            db.server().mirrorUrl(db.name()),
            db.server().url(db.name()),
            "jdbc:h2:mem:;INIT=CREATE TABLE t (id) AS VALUES 1, 2")) {
      application.send("SELECT SUM(a.id) / 2 FROM t a JOIN t b ON a.id = b.id");

      // H2 divides whole numbers, which shows that its URL reached the real H2.
      assertThat(application.finish())
          .containsExactly("answer 1 1.5000", "answer 1 1.5000", "answer 1 1");
    }
  }

  private static String entry(String name) throws IOException {
    try (ZipFile jar = new ZipFile(DropInJar.PATH.toFile())) {
      return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
    }
  }
}
