package io.mzmysql.replication.copy;

import io.mzmysql.replication.binlog.Visibility;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Corrects copies with the changes that the binlog stream delivers while they run. */
record StreamCorrector(Writer writer, ServerFacts server, Visibility visibility)
    implements Corrector {
  /** The stream can be ahead of what SELECT sees. */
  @Override
  public void awaitVisible(Connection connection) throws SQLException, InterruptedException {
    Position delivered = writer.position();
    while (!visibility.await(connection, delivered)) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  @Override
  public void atUpperMark(Connection connection, Runnable action) throws SQLException {
    writer.submitAt(Positions.binlogEnd(connection), action);
  }

  @Override
  public void atNextTurn(Runnable action) {
    writer.submit(action);
  }

  @Override
  public boolean knowsDefinition(MirroredTable table, Connection connection) throws SQLException {
    TableDefinition now = new Dictionary(connection, server).table(table.name());
    return now != null && now.columnNames().equals(table.knownLayout().definition().columnNames());
  }

  @Override
  public @Nullable Tally tally(MirroredTable table) {
    return null;
  }

  @Override
  public boolean derivesCascades() {
    return true;
  }
}
