package io.mzmysql.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MirrorFixture;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MirrorFixtureTest {
  private static final String SUM = "SELECT SUM(id) FROM t";

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path saved;

  /** Prints the fixture's answer, and keeps it open until its input ends. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] args) throws IOException, SQLException {
      try (MirrorFixture fixture = MirrorFixture.open(args[0], Path.of(args[1]));
          Mirror mirror = new Mirror(fixture.dataSource().getConnection())) {
        System.out.println("sum " + mirror.value(SUM));
        System.in.readAllBytes();
      }
    }
  }

  @BeforeEach
  void fill() throws SQLException {
    db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2)");
  }

  @Test
  void severalJvmsReadItAtOnceWithNoMysql() throws Exception {
    String url;
    try (TcpProxy proxy = new TcpProxy(db.server())) {
      url = proxy.url(db.name());
      MirrorFixture.save(url, saved);
    }
    try (ChildJvm first = reader(url);
        ChildJvm second = reader(url)) {
      assertThat(first.awaitLine("sum")).isEqualTo("sum 3");
      assertThat(second.awaitLine("sum")).isEqualTo("sum 3");
      first.finish();
      second.finish();
    }
  }

  @Test
  void serverThatAnswersIsNotContacted() throws Exception {
    String url = db.server().mirrorUrl(db.name(), "passthrough=true");
    MirrorFixture.save(url, saved);
    db.run("INSERT INTO t VALUES (4)");

    try (MirrorFixture fixture = MirrorFixture.open(url, saved);
        Mirror mirror = new Mirror(fixture.dataSource().getConnection())) {
      assertThat(mirror.value(SUM)).isEqualTo("3");
      assertThatThrownBy(mirror::sync).hasMessageContaining("offline=true");
      assertThatThrownBy(() -> mirror.run("DELETE FROM t")).hasMessageContaining("offline=true");
      assertThat(mirror.value(SUM)).isEqualTo("3");
    }
    assertThat(db.mysql().value(SUM)).isEqualTo("7");
  }

  @Test
  void folderWithoutAMirrorIsRefused() {
    assertThatThrownBy(() -> MirrorFixture.open(db.server().url(db.name()), saved))
        .hasMessageContaining("offline=true");
  }

  private ChildJvm reader(String url) throws IOException {
    String classPath = System.getProperty("java.class.path");
    return new ChildJvm(List.of(), classPath, Reader.class.getName(), url, saved.toString());
  }
}
