package io.mzmysql.replication.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.settings.MirrorSettings.BufferLimit;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FollowerTest {
  private static final int UTF8MB4 = Collation.UTF8MB4_0900_AI_CI.id();

  @RegisterExtension final TestDatabase db = new TestDatabase();
  @TempDir Path folder;

  /** With no answer on the grants, the table would be copied, whereas the next stream can ask. */
  @Test
  void statementIsLeftToTheNextStreamWhenTheLinkClosesUnderALookup() throws SQLException {
    var settings =
        new MirrorSettings(
            Selection.of(db.name()),
            null,
            Duration.ofSeconds(1),
            BufferLimit.DEFAULT,
            BufferLimit.DEFAULT,
            null,
            false,
            false,
            null,
            null);
    byte[] text = "CREATE TABLE t (id INT) ENGINE = InnoDB".getBytes(UTF_8);
    var create =
        new QueryEvent(
            db.name(), text, 0, UTF8MB4, UTF8MB4, UTF8MB4, UTF8MB4, List.of(), null, 0, true, true,
            false, true, 0, null);
    Upstream upstream = TestUpstreams.asAdministrator(db.server());
    try (upstream;
        Mirror mirror = Mirror.open(folder.resolve("store"), false, settings, failure -> {});
        Follower follower =
            mirror.follow(upstream, settings, null, (catalog, removed) -> {}, failure -> {})) {
      follower.begin();
      upstream.close();

      assertThatThrownBy(() -> follower.query(create)).isInstanceOf(CancellationException.class);
    }
  }
}
