package io.mzmysql.replication.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Resets;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes down what a stream delivers while some statements run. */
public final class Transcript implements BinlogListener {
  final List<String> lines = new ArrayList<>();
  public final List<TableMap> maps = new ArrayList<>();
  public final List<byte[]> images = new ArrayList<>();
  final List<QueryEvent> queries = new ArrayList<>();

  private @Nullable Position reached;

  /** Runs the statements, then streams until it has seen all of them. */
  public static Transcript of(TestDatabase db, String... statements) throws SQLException {
    db.mysql();
    try (Upstream upstream = TestUpstreams.asAdministrator(db.server());
        Connection connection = upstream.connect()) {
      Resets resets = Resets.soFar(connection);
      Position start = Positions.executed(connection);
      db.run(statements);
      Position end = Positions.executed(connection);
      BinlogOffset endOffset = Positions.binlogEnd(connection);
      Transcript transcript = new Transcript();
      Consumer<StreamProgress> stopAtEnd =
          progress -> {
            if (progress.offset().reaches(endOffset)) {
              throw new CancellationException();
            }
          };
      assertThatThrownBy(() -> BinlogStream.follow(upstream, start, resets, transcript, stopAtEnd))
          .isInstanceOf(CancellationException.class);
      assertThat(transcript.reached).hasToString(end.toString());
      return transcript;
    }
  }

  @Override
  public void begin() {
    lines.add("begin");
  }

  @Override
  public void rows(RowsEvent event) {
    maps.add(event.table());
    images.add(Arrays.copyOfRange(event.data(), event.start(), event.end()));
    lines.add(event.kind() + " " + event.table().table() + (event.isFull() ? "" : " in part"));
  }

  @Override
  public void query(QueryEvent event) {
    queries.add(event);
    lines.add(new String(event.text(), UTF_8));
  }

  @Override
  public void xaStart(String xid) {
    lines.add("xa " + xid);
  }

  @Override
  public void xaVerdict(String xid, boolean committed) {
    lines.add("verdict " + xid + " " + committed);
  }

  @Override
  public void unknown(int eventType) {
    lines.add("unknown " + eventType);
  }

  @Override
  public void commit(Position position) {
    end("commit", position);
  }

  @Override
  public void rollback(Position position) {
    end("rollback", position);
  }

  @Override
  public void xaPrepare(String xid, Position position) {
    end("prepare " + xid, position);
  }

  @Override
  public void progress(BinlogOffset offset) {}

  @Override
  public boolean wantsOffsets() {
    return true;
  }

  private void end(String line, Position position) {
    // An empty transaction only gives the position a commit time or a place.
    if (line.equals("commit") && lines.get(lines.size() - 1).equals("begin")) {
      lines.remove(lines.size() - 1);
    } else {
      lines.add(line);
    }
    reached = position;
  }
}
